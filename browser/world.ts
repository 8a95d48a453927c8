import { readFile } from 'node:fs/promises';
import type { CDPSession, Protocol } from 'puppeteer-core';
import { FaultError, messageOf } from '../runtime/errors.ts';
import { packagePath } from '../runtime/package.ts';
import { REMOVE_TOOLBARS } from './app/toolbars.ts';
import type * as InPage from './page/index.ts';

type Api = typeof InPage;
type Result<K extends keyof Api> = Promise<Awaited<ReturnType<Api[K]>>>;
type AfterElement<K extends keyof Api> = Parameters<Api[K]> extends [Element, ...infer Rest] ? Rest : never;

/** Our code in the page. It shares the DOM but no globals, so the page's scripts and CSP cannot touch it. */
export interface World {
  /** Calls an export of browser/page/. */
  call<K extends keyof Api>(name: K, ...args: Parameters<Api[K]>): Result<K>;
  /** The same, with a DOM node as the first argument. */
  callOn<K extends keyof Api>(backendNodeId: number, name: K, ...args: AfterElement<K>): Result<K>;
  /** Loads a library beside our code. */
  inject(source: string): Promise<void>;
  /** Our code in one of the page's frames. */
  inFrame(frameId: string): World;
}

const WORLD_NAME = 'stagecraft';

const readBundle = (name: string): Promise<string> =>
  readFile(packagePath('dist', name), 'utf8').catch((error) => {
    throw new FaultError(`Cannot read the in-page code (${messageOf(error)}). Run: npm run build`);
  });

function unwrap({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse) {
  if (!exceptionDetails) return result.value;
  throw new Error((exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0]);
}

type Bounded = <T>(work: Promise<T>, patience?: number) => Promise<T>;
/** The id of our world in each frame, until a document goes. Asking before every call would double the round trips. */
type Contexts = Map<string, number>;

export async function createWorld(cdp: CDPSession, frameId: string, bounded: Bounded): Promise<World> {
  const [bundle, timers] = await Promise.all([readBundle('page.js'), readBundle('timers.js')]);
  await cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: REMOVE_TOOLBARS });
  await cdp.send('Page.addScriptToEvaluateOnNewDocument', {
    worldName: WORLD_NAME,
    source: `${bundle}; stagecraft.holdDocument();`,
  });
  // Only the page's own world can see its timers and sockets.
  await cdp.send('Page.addScriptToEvaluateOnNewDocument', {
    source: `(() => { ${timers}; stagecraft.watchTimers(); stagecraft.watchSockets(); })()`,
  });
  const contexts: Contexts = new Map();
  const forget = () => contexts.clear();
  cdp.on('Runtime.executionContextDestroyed', forget).on('Runtime.executionContextsCleared', forget);
  return worldIn(cdp, frameId, bounded, contexts);
}

function worldIn(cdp: CDPSession, frameId: string, bounded: Bounded, contexts: Contexts): World {
  /** Nothing has run when a context is not found, so `work` is safe to try again in the document that is there now. */
  async function inContext<T>(work: (id: number) => Promise<T>): Promise<T> {
    const known = contexts.get(frameId);
    try {
      if (known !== undefined) return await work(known);
    } catch (error) {
      if (!messageOf(error).includes('Cannot find context')) throw error;
    }
    // Asking again by name gives the existing world.
    const { executionContextId } = await cdp.send('Page.createIsolatedWorld', { frameId, worldName: WORLD_NAME });
    contexts.set(frameId, executionContextId);
    return work(executionContextId);
  }

  const invoke = (name: string, args: unknown[], backendNodeId?: number) =>
    inContext(async (executionContextId) => {
      const node = backendNodeId && (await cdp.send('DOM.resolveNode', { backendNodeId, executionContextId }));
      return cdp.send('Runtime.callFunctionOn', {
        functionDeclaration: `(...args) => stagecraft.${name}(...args)`,
        arguments: [...(node ? [{ objectId: node.object.objectId }] : []), ...args.map((value) => ({ value }))],
        executionContextId,
        awaitPromise: true,
        returnByValue: true,
      });
    }).then(unwrap);

  return {
    // axe-core needs far longer on a large page than anything of ours.
    call: (name, ...args) => bounded(invoke(name, args), name.startsWith('runAxe') ? 4 : 1),
    callOn: (backendNodeId, name, ...args) => bounded(invoke(name, args, backendNodeId)),
    inFrame: (inner) => worldIn(cdp, inner, bounded, contexts),
    inject: (source) =>
      bounded(
        inContext((contextId) => cdp.send('Runtime.evaluate', { expression: `${source}\n;undefined`, contextId })).then(
          unwrap,
        ),
      ),
  };
}
