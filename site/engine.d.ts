// What `site/build` generates from `src/site.rs`.

export default function load(): Promise<unknown>;

export class Engine {
  get(path: string): string;
  act(json: string): string;
  takeFile(name: string, bytes: Uint8Array): string;
  bookmark(): string;
  reopen(bookmark: string): void;
}
