import "./styles/theme.css";
import "./styles/controls.css";

import { render } from "preact";
import { App } from "./App.tsx";
import { messageOf } from "../package/message.ts";
import { engine } from "./engine/engine.ts";
import { listenToKeys } from "./keys.ts";
import { workOffline } from "./offline/registration.ts";
import { loadAttempts } from "./state/attempts.ts";
import { followC } from "./state/compiling.ts";
import { loadDrafts } from "./state/drafts.ts";
import { acceptDroppedFiles } from "./state/files.ts";
import { showFirstExampleIfOpen } from "./state/first-example.ts";
import { followHistory } from "./state/history.ts";
import { isEmbedded } from "./state/mode.ts";
import { followDocument } from "./state/results.ts";
import { followStorage } from "./state/storage.ts";
import { Hint } from "./widgets/Hint.tsx";

const root = document.getElementById("app") ?? document.body;

async function start(): Promise<void> {
  // Only the engine can read a link.
  if (location.hash !== "") await engine.start();
  followStorage(loadDrafts);
  followStorage(loadAttempts);
  await followHistory();
  showFirstExampleIfOpen();
  followDocument();
  followC();
  listenToKeys();
  render(
    <>
      <App />
      <Hint />
    </>,
    root,
  );
  if (!isEmbedded) {
    acceptDroppedFiles();
    void workOffline();
  }
}

// The editor appears only once the stored text is in it, so nothing typed can be overwritten.
render(<p class="splash">Loading stepopt…</p>, root);
// With a top-level `await`, the bundler would move all that the tasks' code shares with this into a file of its own.
start().catch((error: unknown) =>
  render(
    <p class="splash" role="alert">
      stepopt could not start. {messageOf(error)} Reload to try again.
    </p>,
    root,
  ),
);
