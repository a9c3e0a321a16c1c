// What the Rust core gives the host library. docs/host-api.md says what each primitive does.
declare module "host" {
  /** Names a piece of waiting work. */
  export type Id = number;
  export interface Card {
    api: string;
    detail?: string;
    callback?: Function;
  }
  export type TaskSource =
    | "timer" | "network" | "message" | "window-message" | "dom" | "close"
    | "user-blocking" | "continuation" | "user-visible" | "background";
  export interface RequestTiming {
    ms: number;
    isLeast?: boolean;
    fails?: boolean;
    trips?: number;
  }

  export const kind: "browser" | "node";
  export function now(): number;
  export function time(): number;
  export function schedule(card: Card, source: TaskSource, delayMs: number, run: () => void, port?: number): Id;
  export function request(card: Card, timing: RequestTiming, run: () => void): Id;
  export function onTrip(id: Id, handler: (isLast: boolean) => void): void;
  export function isTripOver(id: Id): boolean;
  export function cancel(id: Id): void;
  export function unsupported(name: string): never;
}

// The library's own modules are checked one at a time.
declare module "*";
declare function require(path: string): any;
declare const module: { exports: any };
