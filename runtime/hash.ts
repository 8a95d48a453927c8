import { hash } from 'node:crypto';
import stringify from 'safe-stable-stringify';

export const sha256 = (data: string | Uint8Array): string => hash('sha256', data);

/** JSON with sorted keys, so that equal values give equal bytes. */
export const canonical = (value: unknown): string => stringify(value) ?? 'null';

export const hashValue = (value: unknown): string => sha256(canonical(value));
