/** `host.dom` with the primitives that read and change the tree. */
export type Tree = typeof import("host").dom & {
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
};
