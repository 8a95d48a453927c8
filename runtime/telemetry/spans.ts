// OpenTelemetry through its API alone, so that the spans go to whatever SDK the user has registered.
import type { Attributes } from '@opentelemetry/api';
import { Interrupted, Paused } from '../errors.ts';
import { packageVersion } from '../package.ts';

export interface SpanPlan {
  name: string;
  /** It waits for another process. */
  isClient?: boolean;
  attributes: Attributes;
}

let api: typeof import('@opentelemetry/api') | undefined;
let version: string | undefined;

/** Where every copy of the API keeps a registered SDK. Looking there spares all other runs the import. */
export const isTracing = (): boolean =>
  Reflect.get(globalThis, Symbol.for('opentelemetry.js.api.1'))?.trace !== undefined;

async function traced<T>(plan: SpanPlan, work: () => Promise<T>, outcome?: (result: T) => Attributes): Promise<T> {
  api ??= await import('@opentelemetry/api');
  const { trace, SpanKind, SpanStatusCode } = api;
  const options = { kind: plan.isClient ? SpanKind.CLIENT : SpanKind.INTERNAL, attributes: plan.attributes };
  version ??= packageVersion();
  return trace.getTracer('stagecraft', version).startActiveSpan(plan.name, options, async (span) => {
    try {
      const result = await work();
      const attributes = outcome?.(result) ?? {};
      span.setAttributes(attributes);
      if (attributes['error.type']) span.setStatus({ code: SpanStatusCode.ERROR });
      return result;
    } catch (error) {
      if (error instanceof Paused) span.setAttribute('stagecraft.waiting_for', error.details.waitingFor);
      else if (!(error instanceof Interrupted)) {
        // Its kind and not its message, which may quote a model or a page.
        span.setAttribute('error.type', error instanceof Error ? error.constructor.name : '_OTHER');
        span.setStatus({ code: SpanStatusCode.ERROR });
      }
      throw error;
    } finally {
      span.end();
    }
  });
}

/** Runs `work` in a span. Without an SDK it only runs it, and neither `plan` nor `outcome` is called. */
export const inSpan = <T>(plan: () => SpanPlan, work: () => Promise<T>, outcome?: (result: T) => Attributes) =>
  isTracing() ? traced(plan(), work, outcome) : work();

/** Takes the current span, and nothing else of the async context, to wherever `work` is called. */
export const keepingTrace = <T>(work: () => T): (() => T) => api?.context.bind(api.context.active(), work) ?? work;
