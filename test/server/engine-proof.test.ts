import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { demandProof, giveProof } from '../../src/server/engine-proof';

describe("an engine's proof to its client", () => {
  /** What the client hears in reply to its first words. */
  async function talkTo(listener: (socket: net.Socket) => unknown) {
    const server = net.createServer(listener);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const socket = net.connect((server.address() as net.AddressInfo).port, '127.0.0.1');
    try {
      await demandProof(socket, 'shop', 'ours');
      socket.write('hello');
      return String(await once(socket, 'data'));
    } finally {
      socket.destroy();
      server.close();
    }
  }
  const engine = (address: string, token: string) => async (socket: net.Socket) => {
    await giveProof(socket, address, token);
    socket.on('data', (bytes) => socket.write(`${bytes}!`));
  };

  it('leaves the connection as it was', async () => {
    assert.equal(await talkTo(engine('shop', 'ours')), 'hello!');
  });

  it('fails for another user, another workspace, and a program that hangs up', async () => {
    await assert.rejects(talkTo(engine('shop', 'theirs')), /Another program/);
    await assert.rejects(talkTo(engine('blog', 'ours')), /Another program/);
    await assert.rejects(
      talkTo((socket) => socket.resume().end()),
      /closed/,
    );
  });
});
