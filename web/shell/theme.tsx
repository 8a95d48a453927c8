import { useState } from 'react';
import { recall, remember } from '../remembered.ts';

const THEMES = { system: 'Auto', light: 'Light', dark: 'Dark' };
type Theme = keyof typeof THEMES;

/** `?theme=` in the address, else the stored choice, else the system's. */
export function chosenTheme(): Theme {
  const name = new URLSearchParams(location.search).get('theme') ?? recall('theme');
  return name === 'light' || name === 'dark' ? name : 'system';
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(() => document.documentElement.dataset.theme);
  const choose = (next: Theme) => {
    applyTheme(next);
    remember('theme', next);
    setTheme(next);
  };
  return (
    <fieldset className="flex gap-1">
      <legend className="sr-only">Theme</legend>
      {Object.entries(THEMES).map(([name, label]) => (
        <button
          key={name}
          type="button"
          aria-pressed={theme === name}
          onClick={() => choose(name as Theme)}
          className="min-h-11 flex-1 rounded-md text-on-deep-muted text-sm hover:text-on-deep aria-pressed:bg-deep-raised aria-pressed:text-on-deep lg:min-h-8"
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
