const root = document.documentElement;
const tabs = [...document.querySelectorAll('[role=tab]')];
function pick(tab) {
  root.dataset.job = tab.dataset.pick;
  root.classList.add('picked');
  tabs.forEach(t => t.setAttribute('aria-selected', t === tab));
}
tabs.forEach((tab, i) => {
  tab.addEventListener('click', () => pick(tab));
  tab.addEventListener('keydown', e => {
    const n = { ArrowRight: (i + 1) % 3, ArrowLeft: (i + 2) % 3, Home: 0, End: 2 }[e.key];
    if (n === undefined) return;
    e.preventDefault(); pick(tabs[n]); tabs[n].focus();
  });
});
document.querySelectorAll('.signup').forEach(box => {
  const form = box.querySelector('form'), input = box.querySelector('input');
  const msg = box.querySelector('.msg'), done = box.querySelector('.done'), note = msg.textContent;
  function check() {
    const v = input.value.trim();
    const error = !v ? 'Enter your email address to join.'
      : !v.includes('@') ? 'Add an @, as in sam@example.com.'
      : !/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(v) ? 'Use a full address: sam@example.com.' : '';
    if (msg.textContent !== (error || note)) msg.textContent = error || note;
    msg.classList.toggle('bad', !!error);
    input.setAttribute('aria-invalid', !!error);
    return !error;
  }
  input.addEventListener('input', () => { if (msg.classList.contains('bad')) check(); });
  form.addEventListener('submit', e => {
    e.preventDefault();
    if (!check()) return input.focus();
    done.querySelector('b').textContent = input.value.trim();
    form.reset(); box.classList.add('sent'); done.hidden = false; done.focus();
  });
  done.querySelector('button').addEventListener('click', () => {
    done.hidden = true; done.querySelector('b').textContent = '';
    box.classList.remove('sent'); input.focus();
  });
});
