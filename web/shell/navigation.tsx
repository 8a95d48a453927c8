import { NavLink } from 'react-router';
import { Chevron } from '../ui/index.ts';
import { pathTo, useActive } from '../vision/store.ts';

const VISION = { builder: 'Build Vision', strategy: 'Strategy Summary', results: 'Vision Results', history: 'History' };

const ADMIN = { '/admin/console': 'Brain Console', '/admin/lab': 'Brain Lab', '/design': 'System Design' };

const Item = ({ to, children }: { to: string; children: string }) => (
  <li>
    <NavLink
      to={to}
      className="group flex min-h-11 items-center justify-between rounded-md px-3 text-[0.95rem] text-on-deep-muted hover:text-on-deep aria-[current=page]:bg-deep-raised aria-[current=page]:font-semibold aria-[current=page]:text-on-deep lg:min-h-9"
    >
      {children}
      <span className="hidden size-1.5 rounded-full bg-lamp group-aria-[current=page]:block" />
    </NavLink>
  </li>
);

export function Navigation() {
  const active = useActive();
  return (
    <nav aria-label="Workspace" className="grid grid-cols-1 gap-3">
      <ul>
        <Item to="/projects">Projects</Item>
      </ul>
      <div className="border-deep-raised border-t pt-3">
        <p id="active-project" className="truncate px-3 py-1.5 font-serif text-lg">
          {active?.title ?? 'Your vision'}
        </p>
        <ul aria-labelledby="active-project">
          {Object.entries(VISION).map(([page, label]) => (
            <Item key={page} to={active ? pathTo(page, active.id) : `/${page}`}>
              {label}
            </Item>
          ))}
        </ul>
      </div>
      <ul className="border-deep-raised border-t pt-3">
        <Item to="/runs">Runs</Item>
        <Item to="/build-notes">Build Notes</Item>
      </ul>
      <details open className="group/admin border-deep-raised border-t pt-3">
        <summary className="flex min-h-11 list-none items-center justify-between rounded-md px-3 font-semibold text-sm lg:min-h-9">
          Admin / Developer
          <Chevron className="group-open/admin:rotate-90" />
        </summary>
        <ul>
          {Object.entries(ADMIN).map(([to, label]) => (
            <Item key={to} to={to}>
              {label}
            </Item>
          ))}
        </ul>
      </details>
    </nav>
  );
}
