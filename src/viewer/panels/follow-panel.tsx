import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { keepAwake, watchPosition } from "../device.js";
import type { Following } from "../model/following.js";
import { CAVEAT } from "../model/wording.js";
import type { Session } from "../session.js";
import { CallTimingFields } from "./call-timing.js";
import { Button, Icon, Notice } from "./controls.js";
import { Cues } from "./cues.js";

/** It covers the page, so that no stray touch in a car can change a note. */
export function FollowPanel({ session, following }: { session: Session; following: Following }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [, setTicks] = useState(0);
  const [isAwake, setAwake] = useState(true);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => watchPosition(following, () => setTicks((count) => count + 1)), [following]);
  useLayoutEffect(() => keepAwake(setAwake), []);
  const { speaker, sign } = following;
  const { isMuted, whySilent, codriver } = speaker;
  const { startsIn } = codriver;
  const toggleMute = (): void => {
    speaker.isMuted = !isMuted;
    speaker.hush(true);
  };
  return (
    <dialog ref={dialog} class="following" aria-label="Following the car" onClose={() => session.stop()}>
      <p class={sign.isTrouble ? "sign trouble" : "sign"} role={sign.isTrouble ? "alert" : undefined}>
        {sign.isTrouble && <Icon name="warning" />}
        {sign.text}
      </p>
      <div class="live-calls">
        {startsIn !== undefined && (
          <p class="starts-in" role="timer">
            {Math.ceil(startsIn)}
          </p>
        )}
        {!sign.isTrouble && <Cues speaker={speaker} showsNext />}
      </div>
      <footer>
        {whySilent && <Notice>{whySilent}</Notice>}
        {!isAwake && <Notice>The screen cannot be kept on, and the calls stop when it sleeps.</Notice>}
        <p class="hint">{CAVEAT}</p>
        <div class="controls">
          <CallTimingFields session={session} />
          <Button
            icon="start"
            label={startsIn === undefined ? "Countdown" : "No countdown"}
            onClick={() => following.restart(startsIn === undefined)}
          />
          <Button
            icon={isMuted || whySilent ? "muted" : "sound"}
            label={isMuted ? "Speak the notes" : "Mute"}
            look="quiet"
            disabled={whySilent !== undefined}
            onClick={toggleMute}
          />
          <Button icon="close" label="Stop" look="primary" autofocus onClick={() => session.stop()} />
        </div>
      </footer>
    </dialog>
  );
}
