const byId = (id) => document.getElementById(id);

// CSS shows the chosen box. This adds the slide and the announcement.
let openTray = byId('tray-' + document.querySelector('[name=job]:checked').value);
let settle;
const rest = () => document.querySelectorAll('.tray').forEach((t) => t.classList.remove('arriving', 'leaving'));
document.querySelector('.picker').addEventListener('change', (event) => {
  const next = byId('tray-' + event.target.value);
  clearTimeout(settle);
  rest();
  if (next !== openTray && !matchMedia('(prefers-reduced-motion: reduce)').matches) {
    openTray.classList.add('leaving');
    next.classList.add('arriving');
    settle = setTimeout(rest, 350);
  }
  openTray = next;
  const names = [...next.querySelectorAll('.name')].map((name) => name.textContent);
  byId('announce').textContent = next.getAttribute('aria-label') + ': ' + names.join(', ') + '.';
});

const form = byId('form'), email = byId('email'), error = byId('error'), thanks = byId('thanks');
form.noValidate = true;
const looksRight = () => !email.validity.typeMismatch && /^[^\s@]+@([^\s@.]+\.)+[^\s@.]{2,}$/.test(email.value.trim());

byId('to-join').addEventListener('click', (event) => {
  event.preventDefault();
  const target = form.hidden ? thanks : email;
  target.focus({ preventScroll: true });
  const lidFits = byId('join').offsetHeight <= innerHeight;
  (lidFits ? byId('join') : target).scrollIntoView({ block: 'center' });
});

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const value = email.value.trim();
  const formHeight = form.offsetHeight;
  error.replaceChildren();
  if (!looksRight()) {
    const message = document.createElement('p');
    message.textContent = value
      ? 'That address doesn’t look complete. Check it has an @ and an ending, like name@example.com.'
      : 'Type your email address first, like name@example.com.';
    error.append(message);
    email.setAttribute('aria-invalid', 'true');
    email.focus();
    return;
  }
  byId('form-place').style.minHeight = formHeight + 'px';
  form.reset();
  form.hidden = true;
  thanks.hidden = false;
  byId('join').classList.add('fastened');
  thanks.focus({ preventScroll: true });
  document.querySelector('.catch').scrollIntoView({ block: 'nearest' });
});

email.addEventListener('input', () => {
  if (!looksRight()) return;
  error.replaceChildren();
  email.removeAttribute('aria-invalid');
});
