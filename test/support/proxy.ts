import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback relay in front of a test's PostgreSQL database, which can fail as a network does. */
export async function proxyTo(database: string) {
  const url = new URL(database);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = [];
  const server = createServer((near) => {
    const far = connect(target);
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  url.host = `127.0.0.1:${server.address().port}`;

  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    url: url.href,
    cut,
    /** The connections now open stay open, and carry nothing more. */
    silence() {
      for (const socket of sockets) socket.unpipe().pause();
    },
  };
}
