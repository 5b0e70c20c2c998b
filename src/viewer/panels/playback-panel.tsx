import { useLayoutEffect, useState } from "preact/hooks";
import type { Editor } from "../model/editor.js";
import { kilometres } from "../model/wording.js";
import type { Player } from "../player.js";
import { canSpeak } from "../speech.js";
import { Button, Select } from "./controls.js";
import { Tiles } from "./tiles.js";

const PACES = [0.5, 1, 2, 4].map((pace) => [pace, `${pace}×`] as const);
/** For how many seconds after the start its "go" stays up. */
const GO_SHOWN = 1;

function Transport({ player, onStop }: { player: Player; onStop(): void }) {
  const { playback, time, moment, isPlaying, isMuted, pace } = player;
  const isSilent = isMuted || !canSpeak();
  return (
    <div class="transport floating">
      <Button
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Resume"}
        look="quiet"
        onClick={() => player.toggle()}
      />
      <Button icon="skip" label="Skip the countdown" look="quiet" disabled={time >= 0} onClick={() => player.seek(0)} />
      <input
        type="range"
        aria-label="Time"
        min={playback.begins}
        max={playback.ends}
        step="any"
        value={time}
        onInput={({ currentTarget }) => player.seek(currentTarget.valueAsNumber)}
      />
      <span class="readout">
        <b role="timer">{moment.clock}</b> {kilometres(moment.distance)} km
      </span>
      <Select label="Speed" value={pace} options={PACES} onChoose={(chosen) => player.adjust({ pace: chosen })} />
      <Button
        icon={isSilent ? "muted" : "sound"}
        label={canSpeak() ? (isMuted ? "Speak the notes" : "Mute") : "This browser has no offline voice"}
        look="quiet"
        disabled={!canSpeak()}
        onClick={() => player.adjust({ isMuted: !isMuted })}
      />
      <Button icon="close" label="Stop playback" look="quiet" onClick={onStop} />
    </div>
  );
}

export function PlaybackPanel({ editor, player, onStop }: { editor: Editor; player: Player; onStop(): void }) {
  const [, setFrames] = useState(0);
  const { time, moment, lastSaid, playback } = player;
  const current = moment.cues.at(0)?.row;

  useLayoutEffect(() => player.follow(() => setFrames((count) => count + 1)), [player]);
  useLayoutEffect(() => player.replan(), [editor.rows]);
  // The selection follows the car, and the car goes to a note that the user selects.
  useLayoutEffect(() => (current && current !== editor.selected ? editor.select(current) : undefined), [current?.key]);
  useLayoutEffect(() => {
    const { selected } = editor;
    if (selected && current && selected.key !== current.key) player.seek(playback.timeAt(selected));
  }, [editor.choices]);

  return (
    <>
      <div class="calls">
        {moment.cues.map(({ row, text }) => (
          <div key={row.key} class="cue floating">
            <Tiles tiles={row.tiles} />
            <span>{text}</span>
          </div>
        ))}
      </div>
      {time < GO_SHOWN && (
        <div class="countdown floating" role="status">
          <b>{time < 0 ? Math.ceil(Math.min(-time, -playback.begins)) : editor.stage.style.system.go}</b>
          {time < 0 && <span>{lastSaid}</span>}
        </div>
      )}
      <Transport player={player} onStop={onStop} />
    </>
  );
}
