import "./styles/theme.css";
import "./styles/controls.css";

import { render } from "preact";
import { App } from "./App.tsx";
import { messageOf } from "./engine/connection.ts";
import { listenToKeys } from "./keys.ts";
import { workOffline } from "./offline/registration.ts";
import { loadAttempts } from "./state/attempts.ts";
import { loadDrafts } from "./state/drafts.ts";
import { acceptDroppedFiles } from "./state/files.ts";
import { followHistory } from "./state/history.ts";
import { loadLibrary } from "./state/library.ts";
import { isEmbedded } from "./state/mode.ts";
import { followDocument } from "./state/results.ts";
import { followStorage } from "./state/storage.ts";

const root = document.getElementById("app") ?? document.body;

// The editor appears only once the stored text is in it, so nothing typed can be overwritten.
render(<p class="splash">Loading stepopt…</p>, root);
try {
  await loadLibrary();
  followStorage(loadDrafts);
  followStorage(loadAttempts);
  await followHistory();
  followDocument();
  listenToKeys();
  render(<App />, root);
  if (!isEmbedded) {
    acceptDroppedFiles();
    void workOffline();
  }
} catch (error) {
  render(
    <p class="splash" role="alert">
      stepopt could not start. {messageOf(error)} Reload to try again.
    </p>,
    root,
  );
}
