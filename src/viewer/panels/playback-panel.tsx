import { useLayoutEffect, useState } from "preact/hooks";
import type { Editor } from "../model/editor.js";
import type { Player } from "../model/player.js";
import { placeOn } from "../model/units.js";
import { Button, Notice, Select } from "./controls.js";
import { Cues } from "./cues.js";

const PACES = [0.5, 1, 2, 4].map((pace) => [pace, `${pace}×`] as const);
/** For how many seconds after the start its "go" stays up. */
const GO_SHOWN = 1;

function Transport({ editor, player, onStop }: { editor: Editor; player: Player; onStop(): void }) {
  const { playback, time, distance, isPlaying } = player;
  const { isMuted, pace, whySilent } = player.speaker;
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
        <b role="timer">{playback.clockAt(time)}</b> {placeOn(editor.stage, distance)}
      </span>
      <Select label="Speed" value={pace} options={PACES} onChoose={(chosen) => player.adjust({ pace: chosen })} />
      <Button
        icon={isMuted || whySilent ? "muted" : "sound"}
        label={isMuted ? "Speak the notes" : "Mute"}
        look="quiet"
        disabled={whySilent !== undefined}
        onClick={() => player.adjust({ isMuted: !isMuted })}
      />
      <Button icon="close" label="Stop playback" look="quiet" onClick={onStop} />
    </div>
  );
}

export function PlaybackPanel({ editor, player, onStop }: { editor: Editor; player: Player; onStop(): void }) {
  const [, setFrames] = useState(0);
  const { time, speaker } = player;
  const { last, whySilent, unsaid } = speaker;
  useLayoutEffect(() => player.follow(() => setFrames((count) => count + 1)), [player]);

  return (
    <>
      <div class="calls">
        <Cues speaker={speaker} />
        {time >= GO_SHOWN && unsaid[0] && !unsaid[0].row && <div class="cue floating present">{unsaid[0].text}</div>}
      </div>
      {whySilent && (
        <p class="silence floating" role="note">
          <Notice>{whySilent}</Notice>
        </p>
      )}
      {time < GO_SHOWN && (
        <div class="countdown floating" role="status">
          <b>{time < 0 ? Math.ceil(-time) : editor.stage.style.system.go}</b>
          {time < 0 && <span>{last?.text}</span>}
        </div>
      )}
      <Transport editor={editor} player={player} onStop={onStop} />
    </>
  );
}
