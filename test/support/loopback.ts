import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';

/** Starts `server` on a free loopback port, and gives that port. */
export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}
