import "./header.css";

import { Lightbulb, Moon, Presentation, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { ExportMenu } from "../export/ExportMenu.tsx";
import { LabButtons } from "../lab/LabButtons.tsx";
import { Pipeline } from "../pipeline/Pipeline.tsx";
import { present } from "../slide/presenting.ts";
import { person } from "../state/person.ts";
import { prefer, theme } from "../state/preferences.ts";
import { togglePredicting } from "../state/stepping.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { ExamplesMenu } from "./ExamplesMenu.tsx";
import { HelpMenu } from "./HelpMenu.tsx";
import logo from "./logo.svg";
import { ShareMenu } from "./ShareMenu.tsx";

export function Header(): JSX.Element {
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <header class="header">
      <h1>
        <img src={logo} alt="" />
        stepopt
      </h1>
      <ExamplesMenu />
      <Pipeline />
      <LabButtons />
      <IconButton
        icon={Lightbulb}
        label="Predict each step"
        pressed={person.isPredicting.value}
        onClick={togglePredicting}
      />
      <IconButton icon={Presentation} label="Present" onClick={present} />
      <HelpMenu />
      <IconButton
        icon={other === "dark" ? Moon : Sun}
        label={`Use the ${other} theme`}
        onClick={() => prefer({ theme: other })}
      />
      <ExportMenu />
      <ShareMenu />
    </header>
  );
}
