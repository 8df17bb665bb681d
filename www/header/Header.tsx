import "./header.css";

import { Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { LabButtons } from "../lab/LabButtons.tsx";
import { Pipeline } from "../pipeline/Pipeline.tsx";
import { prefer, theme } from "../state/preferences.ts";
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
      <HelpMenu />
      <IconButton
        icon={other === "dark" ? Moon : Sun}
        label={`Use the ${other} theme`}
        onClick={() => prefer({ theme: other })}
      />
      <ShareMenu />
    </header>
  );
}
