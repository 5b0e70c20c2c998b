import { useLayoutEffect, useState } from "preact/hooks";
import type { Editor } from "../model/editor.js";
import { CAVEAT, titleOf } from "../model/wording.js";
import { NetworkView, networkCaveat } from "../network/view.js";
import type { Session } from "../session.js";
import { Button, Notice, Segments } from "./controls.js";
import { CurveInspector, CurveList } from "./curves.js";
import { FollowPanel } from "./follow-panel.js";
import { Inspector } from "./inspector.js";
import { MapPanel } from "./map-panel.js";
import { NoteList } from "./note-list.js";
import { PlaybackPanel } from "./playback-panel.js";
import { ProfilePanel } from "./profile-panel.js";
import { ReadingForm } from "./reading-form.js";
import { StartScreen } from "./start-screen.js";
import { Settings, Toolbar } from "./toolbar.js";
import { Warnings } from "./warnings.js";

/** A narrow screen shows one of these under the map. */
const TABS = [
  ["notes", "Notes"],
  ["inspector", "Details"],
  ["profile", "Profile"],
] as const;
const CURVE_TABS = [["notes", "Curves"] as const, ...TABS.slice(1)];

function Workspace({ session, editor }: { session: Session; editor: Editor }) {
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("notes");
  const { player, overlays, alignment } = session;
  const hasSpeeds = editor.stage.passes.some(({ timing }) => timing);
  const showRecording = (): void => {
    editor.select(undefined);
    setTab("inspector");
    requestAnimationFrame(() => document.getElementById("recording")?.scrollIntoView());
  };
  return (
    <main class={`workspace showing-${tab}${hasSpeeds ? " with-speeds" : ""}`}>
      <Warnings session={session} editor={editor} onAdjust={showRecording} />
      <div class="tabs">
        <Segments label="Panel" value={tab} options={alignment ? CURVE_TABS : TABS} onChoose={setTab} />
      </div>
      <div class="notes" key={`notes ${session.roads}`}>
        <Settings session={session} editor={editor} />
        {alignment ? <CurveList editor={editor} alignment={alignment} /> : <NoteList editor={editor} player={player} />}
      </div>
      <div class={player ? "map playing" : "map"} key={`map ${session.roads}`}>
        <MapPanel session={session} editor={editor} />
        {player && <PlaybackPanel editor={editor} player={player} onStop={() => session.stop()} />}
      </div>
      <div class="profile" key={`profile ${session.roads}`}>
        <ProfilePanel editor={editor} overlays={overlays} player={player} />
      </div>
      <aside class="inspector" aria-label="Details">
        {alignment && !editor.selected ? (
          <CurveInspector session={session} editor={editor} alignment={alignment} />
        ) : (
          <Inspector session={session} editor={editor} />
        )}
      </aside>
    </main>
  );
}

/** A page that came with a stage greets nobody while it opens that. */
function WithoutStage({ session }: { session: Session }) {
  if (session.network) return <NetworkView key={session.openings} model={session.network} />;
  return session.isBusy ? <main class="workspace" /> : <StartScreen session={session} />;
}

export function App({ session }: { session: Session }) {
  const [, setChanges] = useState(0);
  const { editor, network, message, isBusy } = session;
  session.onChange = () => setChanges((count) => count + 1);
  useLayoutEffect(() => {
    if (editor) document.title = `${titleOf(editor.stage)} · cornerfit`;
    else if (network) document.title = `${network.name} · cornerfit`;
  }, [editor, network]);
  return (
    <div class="app" aria-busy={isBusy}>
      <Toolbar session={session} />
      {editor ? (
        <Workspace key={session.openings} session={session} editor={editor} />
      ) : (
        <WithoutStage session={session} />
      )}
      <footer class="caveat">{network ? networkCaveat(network) : CAVEAT}</footer>
      {session.following && <FollowPanel session={session} following={session.following} />}
      {isBusy && <progress aria-label="Working" />}
      {message && (
        <div class={message.isError ? "message floating failed" : "message floating"} role="alert">
          <Notice isError={message.isError}>
            {message.text}
            {message.details && (
              <ul>
                {message.details.map((detail) => (
                  <li key={detail}>{detail}</li>
                ))}
              </ul>
            )}
          </Notice>
          <Button icon="close" label="Dismiss" look="quiet" onClick={() => session.tell(undefined)} />
          {message.offersMerge && (
            <Button
              icon="merge"
              label="Merge them"
              look="primary"
              onClick={() => session.reroute({ merge: "tracks" })}
            />
          )}
          {message.refused && <ReadingForm session={session} attempt={message.refused} />}
        </div>
      )}
    </div>
  );
}
