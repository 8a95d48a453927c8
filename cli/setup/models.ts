// `doctor --live`: are the configured model ids ones that the provider has, and for how long?
import { closest, distance } from 'fastest-levenshtein';
import { type Config, Tier } from '../../runtime/config.ts';
import { messageOf } from '../../runtime/errors.ts';
import { listModels } from '../../runtime/models/api/listing.ts';
import type { Caller } from '../../runtime/models/backend.ts';
import { openConnection } from '../../runtime/models/connection.ts';
import { plural } from '../../runtime/text.ts';

const DAY_MS = 86_400_000;

interface ModelCheck {
  name: 'model';
  ok: boolean;
  detail: string;
  model?: string;
  shutdownDate?: string | null;
}

function judge(model: string, users: string, host: string, offered: Map<string, string | null>): ModelCheck {
  // Ollama lists "llama:latest", and answers to "llama".
  const id = [model, `${model}:latest`].find((candidate) => offered.has(candidate));
  const shutdownDate = (id && offered.get(id)) || null;
  const result = (ok: boolean, what: string) =>
    ({ name: 'model', ok, model, shutdownDate, detail: `${model} (${users}) ${what}` }) as const;
  if (!id) {
    const near = closest(model, [...offered.keys(), '']);
    const hint = near && distance(model, near) <= model.length / 3 ? ` Did you mean ${near}?` : '';
    return result(false, `is not among the models that ${host} offers this account.${hint}`);
  }
  if (!shutdownDate) return result(true, `is offered by ${host}, with no shutdown date`);
  const days = Math.ceil((Date.parse(shutdownDate) - Date.now()) / DAY_MS);
  return days > 0
    ? result(true, `shuts down on ${shutdownDate}, in ${plural(days, 'day')}`)
    : result(false, `was shut down on ${shutdownDate}. Choose another in stagecraft.yaml.`);
}

/** Checks each tier, and each of `roles` that has a model or a server of its own. Each server is asked once. */
export async function checkModels(config: Config, roles: readonly Caller[]): Promise<ModelCheck[]> {
  const named = Object.keys(config.roles).filter((name) => !roles.some((role) => role.name === name));
  const own = [...roles, ...named.map((name): Caller => ({ name, tier: 'large' }))].filter(({ name, model }) => {
    const { backend = 'openai', ...settings } = config.roles[name] ?? {};
    return backend === 'openai' && (model ?? settings.model ?? settings.baseUrl ?? settings.apiKeyEnv);
  });
  const listings = new Map<string, ReturnType<typeof listModels>>();
  const checks = new Map<string, ModelCheck>();
  for (const caller of [...Tier.options.map((tier) => ({ name: `${tier} tier`, tier })), ...own]) {
    try {
      const connection = openConnection({ config, overrides: {} }, caller);
      const server = `${connection.baseUrl} ${connection.apiKey}`;
      const signal = new AbortController().signal;
      const options = {
        ...connection,
        api: 'chat',
        timeoutMs: 15_000,
        signal,
        readImage: Buffer.from,
        without: new Set<never>(),
      } as const;
      const listing = listings.get(server) ?? listModels({ ...options, stream: false });
      listings.set(server, listing);
      const check = judge(connection.model, caller.name, new URL(connection.baseUrl).host, await listing);
      checks.set(check.detail, check);
    } catch (error) {
      // A missing key is the same news for every role.
      const detail = messageOf(error).replace(/, and the .* needs it.*/, ', so its models cannot be looked up.');
      checks.set(detail, { name: 'model', ok: false, detail });
    }
  }
  return [...checks.values()];
}
