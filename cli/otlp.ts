import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { messageOf } from '../runtime/errors.ts';
import { packageVersion } from '../runtime/package.ts';
import { plain, printError } from '../runtime/terminal.ts';

const EXPORTERS = { 'http/protobuf': ProtobufExporter, 'http/json': JsonExporter };

/** Registers an SDK for this process. Tracing that cannot work is named, and never stops a run. */
export function register(endpoint: string): { flush(): Promise<void> } {
  const warn = (why: string) => printError(`note: no traces were sent, because ${plain(why)}.`);
  const { env } = process;
  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || 'http/protobuf';
  const Exporter = Object.entries(EXPORTERS).find(([name]) => name === protocol.trim().toLowerCase())?.[1];
  // The exporter would take a malformed address for its default one.
  if (!Exporter || !/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    warn(Exporter ? 'the OTLP endpoint is not an http(s) URL' : `the protocol must be http/protobuf or http/json`);
    return { async flush() {} };
  }
  const own = resourceFromAttributes({ 'service.name': 'stagecraft', 'service.version': packageVersion() });
  const provider = new NodeTracerProvider({
    resource: own.merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new Exporter())],
  });
  provider.register();
  return {
    flush: () =>
      provider.forceFlush().catch((errors) => warn(`the collector failed (${messageOf([errors].flat()[0])})`)),
  };
}
