import type { ErrorHandler } from 'hono';
import { z } from 'zod';
import { errorResponse, HttpError } from '../http.ts';
import { Missing } from '../views/folder.ts';

export const Paged = z.object({ page: z.coerce.number().int().min(1).optional() });

export const Search = z.string().max(200).optional();

export const missingAs404: ErrorHandler = (error, c) =>
  errorResponse(error instanceof Missing ? new HttpError(404, error.message) : error, c);
