// Serves a built page on loopback.

import { once } from "node:events";
import { access } from "node:fs/promises";
import { createServer, type Server, type ServerResponse } from "node:http";
import serveStatic from "serve-static";

/** Port zero takes any that is free. */
export async function serve(folder: string, port: number): Promise<Server> {
  await access(folder);
  const serveFile = serveStatic(folder, { redirect: false });
  const server = createServer((request, response) => {
    // An exception here would end the process, and an address that cannot be parsed throws one.
    try {
      serveFile(request, response, (error) => refuse(response, error?.status ?? 404));
    } catch {
      refuse(response, 400);
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

function refuse(response: ServerResponse, status: number): void {
  // Once a file has begun, only a broken connection tells the client that it is incomplete.
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "Content-Length": 0 }).end();
}
