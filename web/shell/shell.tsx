import { useEffect, useRef, useState } from 'react';
import { Link, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { useConnected, useWorkspace } from '../api.ts';
import { count, dollars } from '../format.ts';
import { useKeptFocus } from './focus.ts';
import { Navigation } from './navigation.tsx';
import { ThemeSwitch } from './theme.tsx';

const Mark = () => (
  <svg viewBox="5 4 22 23" className="size-6" aria-hidden="true">
    <path d="M7 25V15a9 9 0 0 1 18 0v10z" fill="none" stroke="currentColor" strokeWidth="1.6" strokeLinejoin="round" />
    <path d="m16 11 5 13.2H11z" className="fill-lamp" />
  </svg>
);

function Spending() {
  const { data } = useWorkspace();
  if (!useConnected()) {
    return (
      <p role="status" className="px-3 font-semibold text-lamp text-sm">
        Waiting for the server…
      </p>
    );
  }
  if (!data) return null;
  const { spentUsd, limitUsd, unpricedTokens } = data.today;
  const unpriced = unpricedTokens > 0 && `${count(unpricedTokens, 'token')} of unknown cost`;
  const spent = unpriced ? `${spentUsd > 0 ? `${dollars(spentUsd)} and ` : ''}${unpriced},` : dollars(spentUsd);
  return (
    <p className="px-3 text-on-deep-muted text-sm">
      {data.live ? `Live: ${spent} of ${dollars(limitUsd)} today` : 'Local: nothing is paid for'}
    </p>
  );
}

export function Shell() {
  const { pathname, key } = useLocation();
  // The phone's menu is open for one address, so that following a link closes it.
  const [openAt, setOpenAt] = useState<string>();
  const isOpen = openAt === key;
  const main = useRef<HTMLElement>(null);
  const menu = useRef<HTMLButtonElement>(null);
  useKeptFocus(main);
  const shown = useRef(pathname);
  useEffect(() => {
    if (shown.current !== pathname) main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname]);
  useEffect(() => {
    if (!isOpen) return;
    const close = ({ key: pressed }: KeyboardEvent) => {
      if (pressed !== 'Escape') return;
      setOpenAt(undefined);
      menu.current?.focus();
    };
    addEventListener('keydown', close);
    return () => removeEventListener('keydown', close);
  }, [isOpen]);

  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[15rem_minmax(0,1fr)]">
      <header className="on-deep">
        <a
          href="#main"
          className="sr-only rounded-md bg-surface text-ink focus:not-sr-only focus:fixed focus:z-10 focus:m-3 focus:p-3"
        >
          Skip to the page
        </a>
        <div className="flex flex-col px-3 lg:sticky lg:top-0 lg:h-dvh lg:overflow-y-auto">
          <div className="flex items-center justify-between py-2 lg:py-7">
            <Link to="/projects" className="flex min-h-11 items-center gap-2.5 rounded-md px-2 lg:px-3">
              <Mark />
              <span className="pt-1 font-serif text-2xl">Stagecraft</span>
            </Link>
            <button
              ref={menu}
              type="button"
              aria-expanded={isOpen}
              aria-controls="menu"
              onClick={() => setOpenAt(isOpen ? undefined : key)}
              className="min-h-11 rounded-md px-3 font-semibold lg:hidden"
            >
              {isOpen ? 'Close' : 'Menu'}
            </button>
          </div>
          <div id="menu" className={`flex-1 flex-col justify-between gap-6 pb-4 lg:flex ${isOpen ? 'flex' : 'hidden'}`}>
            <Navigation />
            <div className="grid gap-3">
              <Spending />
              <ThemeSwitch />
            </div>
          </div>
        </div>
      </header>
      <main
        id="main"
        ref={main}
        tabIndex={-1}
        className="min-w-0 px-5 pt-7 pb-16 outline-none sm:px-8 lg:px-14 lg:pt-11"
      >
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}
