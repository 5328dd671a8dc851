/** How core reaches the files that a level refers to. Paths use forward slashes, and are relative to the level's folder or absolute. */
export interface FileSource {
  /** `version` changes whenever the content does. Undefined where there is no such file. */
  stat(path: string): Promise<{ size: number; version: string } | undefined>;
  read(path: string): Promise<Uint8Array>;
  /** Names in a folder, to find a file that is spelt in another letter case. Empty where there is no such folder. */
  list(folder: string): Promise<string[]>;
}
