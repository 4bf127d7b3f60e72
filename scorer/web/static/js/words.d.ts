// What checked modules may rely on. words.js builds its texts with a proxy, which tsc cannot see through.

import type en from "./words/en.js";

export const LANGUAGES: Record<string, typeof en>;
export const words: typeof en;
export function translated<Texts>(languages: { en: Texts; de: NoInfer<Texts> }): Texts;
export function percent(share: number, digits?: number): string;
export function decimal(number: number, leastDigits?: number): string;
export function signed(points: number): string;
export function dateAndTime(iso: string): string;
export function standings(totals: { name: string; total: number }[]): string;
