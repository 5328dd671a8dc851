export { createClient, type DestructionClient } from './network/client.ts';
export {
  DestructionServer,
  type Connection,
  type Link,
  type ServerOptions,
  type ServerStats,
} from './network/server.ts';
