// Temporal's packages are optional peers: large, and wanted by few.
import { z } from 'zod';
import { codeOf, FaultError, InputError, messageOf } from '../errors.ts';

interface Packages {
  client: typeof import('@temporalio/client');
  worker: typeof import('@temporalio/worker');
}

export const ACTIVITY = 'stagecraftJob';

const Environment = z.object({
  TEMPORAL_ADDRESS: z
    .string({ error: 'is not set. Give the server as HOST:PORT, such as localhost:7233' })
    .regex(/^([\w.-]+|\[[\da-f:]+\]):\d{1,5}$/i, 'must be HOST:PORT, such as localhost:7233'),
  TEMPORAL_NAMESPACE: z.string().default('default'),
  TEMPORAL_TASK_QUEUE: z.string().default('stagecraft'),
  TEMPORAL_API_KEY: z.string().optional(),
  TEMPORAL_TLS: z.stringbool({ error: 'must be true or false' }).optional(),
  STAGECRAFT_HEARTBEAT_SECONDS: z.coerce.number({ error: 'must be from 1 to 600' }).min(1).max(600).default(20),
});

function settingsOf() {
  const given = Object.entries(process.env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const { data, error } = Environment.safeParse(Object.fromEntries(given));
  if (!data) throw new InputError(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  const { TEMPORAL_ADDRESS: address, TEMPORAL_API_KEY: apiKey } = data;
  return {
    connection: { address, apiKey, tls: data.TEMPORAL_TLS ?? apiKey !== undefined },
    namespace: data.TEMPORAL_NAMESPACE,
    taskQueue: data.TEMPORAL_TASK_QUEUE,
    heartbeatMs: data.STAGECRAFT_HEARTBEAT_SECONDS * 1000,
  };
}

export async function loadTemporal<Name extends keyof Packages>(name: Name) {
  // A name that is worked out here is one that no bundler can follow.
  const specifier = ['@temporalio', name].join('/');
  const sdk: Packages[Name] = await import(specifier).catch((error) => {
    if (codeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError(
      'Temporal is not installed. Beside Stagecraft, run: npm install @temporalio/client @temporalio/worker',
    );
  });
  return { sdk, ...settingsOf() };
}

export function temporalFault(address: string, error: unknown): FaultError {
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
  return new FaultError(`Temporal at ${address}: ${messageOf(error)}${cause}`, { cause: error });
}
