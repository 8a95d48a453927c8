import { useRouteError } from 'react-router';
import { ButtonLink, Failed, Page } from '../ui/index.ts';

export const NotFound = () => (
  <Page title="There is no such page" lead="The address may be mistyped, or from an older release.">
    <div>
      <ButtonLink to="/projects" variant="primary">
        Go to Projects
      </ButtonLink>
    </div>
  </Page>
);

export const Crashed = () => (
  <Page title="This page stopped working" lead="Your saved work is not affected.">
    <Failed error={useRouteError()} retry={() => location.reload()} />
  </Page>
);
