// What checked modules may rely on. The types of "pigscore" are generated from the server's models.

// biome-ignore-all lint/suspicious/noExplicitAny: an answer is whatever JSON its route gives

type Refusal = { error: string; code: string; details: Record<string, any> };
type Handlers = Record<string, (refusal: Refusal) => unknown>;

// Nothing is drawn before the first state has come.
export const link: { state: import("pigscore").State; trouble: "offline" | "lockedOut" | null };
export function connect(): void;
export function troubleText(): string | null;
export function request(method: string, path: string, body?: unknown, handlers?: Handlers): Promise<any>;
export function send(fields: object, path?: string, handlers?: Handlers): Promise<any>;
export function once(fields: object, path?: string): (event: MouseEvent) => unknown;
