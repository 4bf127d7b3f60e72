// What checked modules may rely on.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, unknown> | null | undefined;

export function byId(id: string): HTMLElement;
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
export function svg(tag: string, attributes?: Attributes, ...children: Child[]): SVGElement;
export function classes(flags: Record<string, unknown>): string;
export function button(
  key: string,
  onclick: (event: MouseEvent) => unknown,
  attributes?: Attributes,
  ...children: Child[]
): HTMLButtonElement;
export function focusKey(key: string | null, within?: HTMLElement): void;
export function fill(element: Element, ...children: Child[]): void;
export function redraw(element: Element, facts: unknown, draw: () => Child): boolean;
