// The engine that draws the picture on screen. Its calls about a program must not overlap.

import { Client } from "./client.ts";

export const engine = new Client();
