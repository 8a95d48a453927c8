// Conveniences that this browser keeps. Work is never kept here, so storage that is switched off costs nothing.
export function recall(name: string, store: 'localStorage' | 'sessionStorage' = 'localStorage'): string | null {
  try {
    return window[store].getItem(`stagecraft.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string, store: 'localStorage' | 'sessionStorage' = 'localStorage'): void {
  try {
    window[store].setItem(`stagecraft.${name}`, value);
  } catch {
    // It holds for this page alone.
  }
}
