import { isTracing } from '../runtime/telemetry/spans.ts';

let started: Promise<{ flush(): Promise<void> }> | undefined;

/** Sends spans to the collector that the standard variables name, unless the user has loaded an SDK of their own. */
export function startTracing() {
  const { env } = process;
  const endpoint = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT?.trim() || env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim();
  const isOff = env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER?.toLowerCase() === 'none';
  if (endpoint && !isOff && !isTracing()) started ??= import('./otlp.ts').then((otlp) => otlp.register(endpoint));
  return started;
}
