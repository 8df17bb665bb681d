// Serves a built page on loopback.

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import sirv from "sirv";

/** Port zero takes any that is free. */
export async function serve(folder: string, port: number): Promise<Server> {
  const server = createServer(sirv(folder, { etag: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return server;
}
