import { InputError } from '../input-error.ts';
import type { Action, FullAction } from '../runtime/actions.ts';
import type { Frame } from '../runtime/frame.ts';
import { sceneFingerprint } from '../runtime/saves/signatures.ts';
import type { World } from '../runtime/world.ts';
import { SHOT_DAMAGE } from '../techniques/behaviour.ts';
import { MessageType, PROTOCOL_VERSION, readClientMessage, writeMessage } from './messages.ts';
import { UpdateWriter } from './updates.ts';

/** A reliable, ordered way to one client, such as a WebSocket. */
export interface Link {
  send(message: Uint8Array<ArrayBuffer>): void;
  /** The reason is at most 123 bytes of UTF-8, so it fits a WebSocket's closing frame. */
  close(reason: string): void;
}

export interface Connection {
  receive(message: Uint8Array): void;
  /** Call it when the link has closed. */
  end(): void;
}

export interface ServerOptions {
  /** Whether a client may do this. By default: ordinary shots, blasts of up to 5 m and balls of up to a tonne. */
  readonly allows?: (action: Action, link: Link) => boolean;
  /** For each client, and also the most in one burst. 60 by default. */
  readonly messagesPerSecond?: number;
}

export interface ServerStats {
  readonly clients: number;
  readonly breaks: number;
  /** Sent to a client that was there from the start: in all, and to say which parts broke and why. */
  readonly bytes: number;
  readonly breakBytes: number;
}

/** No client has anything longer to say. */
const LONGEST_CLIENT_MESSAGE = 1024;
const HELLO_SECONDS = 10;
const LONGEST_REASON = 123;
/** A server that has done nothing for longer has stalled, in seconds. */
const STALL_SECONDS = 1;

interface Client {
  readonly link: Link;
  phase: 'new' | 'joining' | 'joined';
  seconds: number;
  /** Messages that it may still send. */
  allowance: number;
}

function isOrdinary(action: FullAction): boolean {
  if (action.type === 'shot') return action.damage <= 10 * SHOT_DAMAGE && action.impulse <= 100;
  if (action.type === 'blast') return action.radius <= 5 && action.damage === undefined;
  return action.type === 'throw' && action.mass <= 1000 && action.speed <= 100;
}

function shortened(reason: string): string {
  const fitting = (bytes: number): number => new TextEncoder().encodeInto(reason, new Uint8Array(bytes)).read;
  return fitting(LONGEST_REASON) === reason.length ? reason : `${reason.slice(0, fitting(LONGEST_REASON - 3))}...`;
}

/** Owns the structure, and tells its clients what breaks, dents and moves. Advance it in place of its world. */
export class DestructionServer {
  readonly #world: World;
  readonly #allows: (action: FullAction, link: Link) => boolean;
  readonly #rate: number;
  readonly #clients = new Set<Client>();
  readonly #sent = { breaks: 0, bytes: 0, breakBytes: 0 };
  #writer: UpdateWriter;
  #lastAttended = performance.now();

  constructor(world: World, { allows, messagesPerSecond = 60 }: ServerOptions = {}) {
    this.#world = world;
    this.#allows = allows ?? isOrdinary;
    this.#rate = messagesPerSecond;
    world.advance(0);
    this.#writer = new UpdateWriter(world);
  }

  get stats(): ServerStats {
    return { clients: [...this.#clients].filter(({ phase }) => phase === 'joined').length, ...this.#sent };
  }

  /** A client that misbehaves has its link closed, with the reason. Nothing that it sends makes this throw. */
  accept(link: Link): Connection {
    this.#attend();
    const client: Client = { link, phase: 'new', seconds: 0, allowance: this.#rate };
    this.#clients.add(client);
    return {
      receive: (message) => {
        if (!this.#clients.has(client)) return;
        this.#attend();
        try {
          this.#handle(client, message);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          this.#refuse(client, error.message);
        }
      },
      end: () => void this.#clients.delete(client),
    };
  }

  /** Advances the world and sends one update. About 30 calls a second suit most games. */
  advance(seconds: number): Frame {
    for (const client of this.#clients)
      client.allowance = Math.min(client.allowance + this.#rate * seconds, this.#rate);
    this.#attend();
    const world = this.#world;
    const frame = world.advance(seconds);
    // After a restore, everyone needs the whole record again.
    if (frame.reset) this.#writer = new UpdateWriter(world);
    const isJoining = [...this.#clients].some(({ phase }) => phase === 'joining');
    const update = frame.reset ? undefined : this.#writer.write(frame, isJoining);
    const message = update && writeMessage([MessageType.update, world.tick, update]);
    if (message) {
      this.#sent.bytes += message.length;
      this.#sent.breaks += frame.events.filter(({ type }) => type === 'break').length;
      this.#sent.breakBytes +=
        message.length - writeMessage([MessageType.update, world.tick, { ...update, b: undefined }]).length;
    }

    let welcome: Uint8Array<ArrayBuffer> | undefined;
    for (const client of this.#clients) {
      client.seconds += seconds;
      if (client.phase === 'new') {
        if (client.seconds > HELLO_SECONDS) this.#refuse(client, 'no hello came.');
      } else if (client.phase === 'joining' || frame.reset) {
        client.phase = 'joined';
        client.link.send((welcome ??= writeMessage([MessageType.welcome, world.tick, world.saveDamage()])));
      } else if (message) client.link.send(message);
    }
    return frame;
  }

  /** What clients sent during a stall comes all at once, through no fault of theirs. */
  #attend(): void {
    const now = performance.now();
    const seconds = (now - this.#lastAttended) / 1000;
    this.#lastAttended = now;
    if (seconds > STALL_SECONDS) for (const client of this.#clients) client.allowance += this.#rate * seconds;
  }

  #handle(client: Client, bytes: Uint8Array): void {
    if (bytes.length > LONGEST_CLIENT_MESSAGE)
      throw new InputError(`the message is over ${LONGEST_CLIENT_MESSAGE} bytes.`);
    if (--client.allowance < 0) throw new InputError(`more than ${this.#rate} messages came in a second.`);
    const message = readClientMessage(bytes);
    if ((message[0] === MessageType.hello) !== (client.phase === 'new'))
      throw new InputError('hello must come first, and once.');
    if (message[0] === MessageType.action) {
      if (!this.#allows(message[1], client.link)) throw new InputError(`that ${message[1].type} is not allowed here.`);
      return this.#world.act(message[1]);
    }
    if (message[1] !== PROTOCOL_VERSION)
      throw new InputError(`the server speaks version ${PROTOCOL_VERSION} of the protocol.`);
    if (message[2].join() !== sceneFingerprint(this.#world.scene).join())
      throw new InputError('the server runs another level.');
    client.phase = 'joining';
  }

  #refuse(client: Client, reason: string): void {
    this.#clients.delete(client);
    client.link.close(shortened(reason));
  }
}
