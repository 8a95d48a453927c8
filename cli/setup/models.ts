// `doctor --live`: does each configured model answer, with tools, pictures and a schema, and for how much longer?
import { closest, distance } from 'fastest-levenshtein';
import { chosenBackend, type Settings, Tier } from '../../runtime/config.ts';
import { messageOf } from '../../runtime/errors.ts';
import { listModels } from '../../runtime/models/api/listing.ts';
import { optionsAlone, probe, probeCeiling } from '../../runtime/models/api/probe.ts';
import { type OpenConnection, openConnection } from '../../runtime/models/connection.ts';
import { isApi } from '../../runtime/models/providers.ts';
import { dollars } from '../../runtime/models/spend.ts';
import { plural } from '../../runtime/text.ts';
import type { KnownRole } from './roles.ts';

const DAY_MS = 86_400_000;
const LISTING_MS = 5000;

export interface ModelCheck {
  name: 'model';
  ok: boolean;
  detail: string;
  model?: string;
  shutdownDate?: string | null;
  works?: Works;
}

type Works = Awaited<ReturnType<typeof probe>>['works'];
type Offered = Map<string, string | null>;

interface Use {
  connection: OpenConnection;
  roles: KnownRole[];
}

const failed = (detail: string): ModelCheck => ({ name: 'model', ok: false, detail });

/** The roles that call an API, grouped by how they call it. */
function usesOf(settings: Settings, known: readonly KnownRole[]) {
  const own = Object.keys(settings.config.roles)
    .filter((name) => name !== 'consultant' && !known.some((role) => role.name === name))
    .map((name): KnownRole => ({ name, tier: 'large', reads: [], tools: [] }));
  const uses = new Map<string, Use>();
  const problems = new Set<string>();
  for (const role of Tier.options.flatMap((tier) => [...known, ...own].filter((one) => one.tier === tier))) {
    if (!isApi(chosenBackend(settings, role) ?? 'openai')) continue;
    try {
      const connection = openConnection(settings, role);
      const { timeoutMs, stallMs, maxRetries, maxOutputTokens, ...what } = connection;
      const key = JSON.stringify(what);
      uses.set(key, { connection, roles: [...(uses.get(key)?.roles ?? []), role] });
    } catch (error) {
      // A missing key is the same news for every role.
      problems.add(messageOf(error).replace(/, and the .* role needs it/, ', and is needed'));
    }
  }
  return { uses: [...uses.values()], problems: [...problems] };
}

const WORDS: Record<keyof Works, [string, string]> = {
  tools: ['calls tools', 'did not call the tool'],
  pictures: ['sees pictures', 'did not name the colour in the picture'],
  schema: ['keeps to a schema', 'did not keep to the schema'],
};

const needs = (roles: readonly KnownRole[]): Works => ({
  tools: roles.some(({ tools }) => tools.length > 0),
  pictures: roles.some(({ reads }) => reads.some((field) => /screenshots|pictures/i.test(field))),
  schema: true,
});

function missingHint({ model, endpoint }: OpenConnection, offered: Offered): string {
  const near = closest(model, [...offered.keys(), '']);
  const hint = near && distance(model, near) <= model.length / 3 ? ` Did you mean ${near}?` : '';
  return ` It is not among the models that ${new URL(endpoint).host} offers this account.${hint}`;
}

/** A server may answer to names that it does not list, such as a deployment's, so the request decides. */
async function check(
  { connection, roles }: Use,
  offered: Offered | undefined,
  { config }: Settings,
): Promise<ModelCheck> {
  const { model } = connection;
  // Ollama lists "llama:latest", and answers to "llama".
  const id = [model, `${model}:latest`].find((candidate) => offered?.has(candidate));
  const shutdownDate = (id && offered?.get(id)) || null;
  const names = roles.map(({ name }) => name);
  const users = names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
  const result = (ok: boolean, what: string) =>
    ({ name: 'model', ok, model, shutdownDate, detail: `${model} (${users}) ${what}` }) as const;
  const days = Math.ceil((Date.parse(shutdownDate ?? '') - Date.now()) / DAY_MS);
  if (days <= 0) return result(false, `was shut down on ${shutdownDate}. Choose another in stagecraft.yaml.`);

  try {
    const { works, finish, refusals, reportsUsage, usd } = await probe(connection, config);
    if (finish !== 'complete') return result(false, `was reached, but its reply was ${finish}, so nothing was learnt.`);
    const needed = needs(roles);
    const abilities = Object.keys(WORDS) as (keyof Works)[];
    const lacks = abilities.filter((name) => !works[name]);
    const ok = !lacks.some((name) => needed[name]);
    const sentences = [
      `${new Intl.ListFormat('en-GB').format(abilities.map((name) => WORDS[name][works[name] ? 0 : 1]))}.`,
      lacks.length > 0 && (ok ? 'These roles can do without.' : 'These roles need that: choose another model.'),
      ...refusals,
      !reportsUsage && 'It reports no usage, so its cost will be estimated.',
      usd !== null && `This cost ${dollars(usd)}.`,
      usd === null && reportsUsage && 'It has no price: add one under "prices".',
      shutdownDate && `It shuts down on ${shutdownDate}, in ${plural(days, 'day')}.`,
    ];
    return { ...result(ok, sentences.filter(Boolean).join(' ')), works };
  } catch (error) {
    return result(false, `failed. ${messageOf(error)}${offered && !id ? missingHint(connection, offered) : ''}`);
  }
}

/** Tells `announce` what the requests may cost, and then sends them all at once. */
export async function checkModels(settings: Settings, roles: readonly KnownRole[], announce: (text: string) => void) {
  const { uses, problems } = usesOf(settings, roles);
  if (uses.length + problems.length === 0) {
    return [{ name: 'model', ok: true, detail: 'no role calls an API, so there is none to try' } as const];
  }
  if (uses.length === 0) return problems.map(failed);
  const ceilings = uses.map(({ connection }) => probeCeiling(connection, settings.config));
  const most = ceilings.reduce((total: number, usd) => total + (usd ?? 0), 0);
  const unpriced = ceilings.filter((usd) => usd === null).length;
  const costs = [
    unpriced < uses.length && `at most ${dollars(most)}`,
    unpriced > 0 && `an unknown sum for the ${unpriced} without a price`,
  ];
  const plan = `One tiny request to each of ${plural(uses.length, 'model')} costs ${costs.filter(Boolean).join(', and ')}.`;
  if (most > settings.config.maxUsd) return [failed(`${plan} That is over maxUsd, so none was sent.`)];
  announce(plan);

  const listings = new Map<string, Promise<Offered | undefined>>();
  const checks = uses.map(async (use) => {
    const server = `${use.connection.baseUrl} ${use.connection.keyName}`;
    const options = { ...optionsAlone(use.connection), timeoutMs: LISTING_MS };
    listings.set(server, listings.get(server) ?? listModels(options).catch(() => undefined));
    return check(use, await listings.get(server), settings);
  });
  return [...(await Promise.all(checks)), ...problems.map(failed)];
}
