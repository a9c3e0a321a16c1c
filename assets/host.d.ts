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

  /** A left, a top, a width and a height. */
  export type Box = [number, number, number, number];
  export type Boxes = Record<"bounding" | "offset" | "client" | "scroll" | "content", Box>;
  export interface Keyframe {
    offset: number;
    easing: string;
    declarations: string[][];
  }
  export const dom: {
    root: number;
    parent(id: number): number | null;
    children(id: number): number[];
    viewport(): [number, number];
    matchMedia(query: string): [string, boolean] | null;
    computedValue(id: number, name: string, isTold: boolean, pseudo?: string): string;
    hasBox(id: number): boolean;
    boxes(id: number): Boxes | null;
    offsetParent(id: number): number | null;
    scroll(id: number, left: number, top: number): boolean;
    animationTime(): number;
    wantFrame(atMs: number): void;
    watchSizes(): void;
    takeMotionEvents(): { node: number; type: string; name: string; elapsedTime: number; pseudoElement: string }[];
    listMotion(): [node: number, isTransition: boolean, name: string, isPaused: boolean][];
    supports(condition: string): boolean;
    setEffect(id: number, number: number, keyframes: Keyframe[], playback: object | null): void;
    draw(id: number, drawing: object): void;
    color(text: string): number[] | null;
    textWidth(text: object): number;
  };
  export function on(hook: string, handler: (...args: any[]) => unknown): void;
  export function call(callback: Function, thisArg: unknown, args: unknown[]): unknown;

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
