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
    holdsSeat?: boolean;
  }
  export interface Arrival {
    at_ms: number;
    kind: "request" | "message" | "line";
    text: string;
  }
  export type Compression = "gzip" | "deflate" | "deflate-raw";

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
    type(id: number): number;
    tag(id: number): string;
    firstChild(id: number): number | null;
    lastChild(id: number): number | null;
    next(id: number): number | null;
    previous(id: number): number | null;
    childElements(id: number): number[];
    childVersion(id: number): number;
    templateContent(id: number): number | null;
    create(type: number, text: string): number;
    insert(parent: number, id: number, before: number | null): void;
    detach(id: number): void;
    data(id: number): string;
    setData(id: number, text: string): void;
    text(id: number): string;
    attribute(id: number, name: string): string | null;
    attributeNames(id: number): string[];
    setAttribute(id: number, name: string, value: string | null): void;
    html(id: number, isOuter: boolean): string;
    parse(markup: string, contextTag: string): number[];
    select(id: number, selector: string): number[] | null;
    matches(id: number, selector: string): boolean | null;
    sheetText(id: number): string;
    elementAt(x: number, y: number): number | null;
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
  export function stateOf(id: Id): "waiting" | "running" | "over";
  export function isTripOver(id: Id): boolean;
  export function cancel(id: Id | undefined): void;
  export function unsupported(name: string): never;
  export function exceed(limit: "connections" | "buffered"): never;
  export function standIn(name: string): any;
  export function notice(kind: string, subject: string): void;
  export function report(error: unknown): void;
  export function exit(status: number): never;

  export const program: { name: string; within: string; source: string; files: Record<string, string>; arrivals: Arrival[] };
  export function fileAt(urlPath: string): { name: string; text: string | null };
  export function builtin(specifier: string): any;
  export function block(ms: number, kind: "dialog" | "reply" | "work", subject: string): void;
  export function arrive(card: Card, atMs: number, run: () => void): Id;
  export function watch(card: Card): Id;
  export function watchBuffer(card: Card, mark: number, unit: "bytes" | "items", stream?: object): Id;
  export function pipe(source: object, destination: object): void;
  export function keepAlive(id: Id | undefined, flag: boolean): void;
  export function fill(id: Id, held: number, mark: number, side?: "readable" | "writable" | "draining"): void;
  export function exchange(label: string, sinceMs: number): number;
  export function endExchange(exchange: number, status: number, body: string): void;
  export function show(object: object, fields: object): void;
  export function microtask(card: Card, run: () => void): void;
  export function nextTick(callback: Function, args: unknown[], isThePrograms?: boolean): void;
  export function setTimer(api: string, callback: Function, delayMs: number, args: unknown[], thisArg: unknown): Id;
  export function setImmediate(callback: Function, args: unknown[], thisArg: unknown): Id;
  export function openPort(): number;
  export function ambient(): any;
  export function setAmbient(object: object | undefined): void;

  /** A copy of a value that belongs to no thread. */
  export type Parcel = object;
  export const threadId: number;
  export function pack(value: unknown, takeApart: (part: any) => unknown): Parcel;
  export function openLink(): number;
  export function send(link: number, name: string, parcel: Parcel, links: number[]): void;
  export function listen(
    link: number, label: string, callback: Function | undefined, port: number,
    read: (name: string, parcel: Parcel, links: number[]) => void,
  ): void;
  export function takeLetter(link: number): [string, Parcel, number[]] | undefined;
  export function makeWorker(name: string, source: string | undefined, isModule: boolean, link: number): number;
  export function startWorker(thread: number, name: string): void;
  export function terminate(thread: number): void;
  export function sleep(buffer: SharedArrayBuffer, byte: number, mostMs: number): boolean;
  export function notify(buffer: ArrayBufferLike, byte: number, most: number): number;
  export function publish(key: string, parcel: Parcel): void;
  export function takePublished(): Parcel[];
  export function runScript(code: string, name?: string): unknown;

  export function write(stream: "stdout" | "stderr", text: string): void;
  export function inspect(value: unknown, depth: number | null, showsHidden?: boolean): string;
  export function format(...args: unknown[]): string;
  export function parseUrl(text: string, base: string | undefined): Record<string, string> | null;
  export function hasPublicSuffix(hostname: string): boolean;
  export function isProxy(value: unknown): boolean;
  export function isPromise(value: unknown): boolean;
  export function encode(text: string, encoding: "utf8" | "base64" | "hex"): Uint8Array<ArrayBuffer>;
  export function decode(bytes: Uint8Array, encoding: "utf8" | "base64" | "hex"): string;
  export function hash(algorithm: string, bytes: Uint8Array): Uint8Array;
  export function hmac(algorithm: string, key: Uint8Array, bytes: Uint8Array): Uint8Array;
  export function pbkdf2(algorithm: string, password: Uint8Array, salt: Uint8Array, rounds: number, length: number): Uint8Array;
  export function scrypt(password: Uint8Array, salt: Uint8Array, N: number, r: number, p: number, length: number): Uint8Array;
  /** Whole blocks in CBC, or in ECB if `iv` is empty. */
  export function aesBlocks(direction: "encrypt" | "decrypt", key: Uint8Array, iv: Uint8Array, blocks: Uint8Array): Uint8Array;
  /** The part of a message that begins at `offset`, in `"ctr"` or `"gcm"`. */
  export function aesStream(mode: string, key: Uint8Array, iv: Uint8Array, bytes: Uint8Array, offset: number): Uint8Array;
  export function aesTag(key: Uint8Array, iv: Uint8Array, plain: Uint8Array, associated: Uint8Array): Uint8Array;
  export function compress(format: Compression, bytes: Uint8Array, level: number): Uint8Array;
  export function decompress(format: Compression, bytes: Uint8Array): Uint8Array | "truncated" | "corrupt";
}

// The library's own modules are checked one at a time.
declare module "*";
declare function require(path: string): any;
declare const module: { exports: any };
declare const performance: { readonly timeOrigin: number };
