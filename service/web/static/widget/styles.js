// A constructed sheet needs no request, and no exception in the host's Content-Security-Policy.

export const STYLES = new CSSStyleSheet();

STYLES.replaceSync(`
  :host {
    --_accent: var(--antheap-accent, currentColor);
    display: block;
    font: var(--antheap-font);
    color: var(--antheap-color);
  }
  :host([hidden]) { display: none; }

  ul, p { margin: 0; padding: 0; list-style: none; }
  ul ul { margin-inline-start: 1.1em; font-size: max(0.94em, 13px); }
  li > div { display: flex; align-items: start; }

  button {
    padding: var(--antheap-spacing, 0.4em) 0.6em;
    border: 0;
    border-radius: var(--antheap-radius, 0.4em);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:hover { background: color-mix(in srgb, currentColor 7%, transparent); }
  button:focus-visible { outline: 2px solid var(--_accent); outline-offset: -2px; }

  [part~=topic] {
    display: flex;
    flex: 1;
    gap: 0.6em;
    align-items: baseline;
    min-width: 0;
    text-align: start;
  }
  [part~=list]:has([part=toggle]) [part~=topic]:only-child { margin-inline-end: 28px; }
  button[part~=chosen] {
    background: var(--antheap-chosen, color-mix(in srgb, var(--_accent) 13%, transparent));
    font-weight: 600;
  }
  [part~=marker] {
    flex: none;
    width: 0.6em;
    height: 0.6em;
    border-radius: 50%;
    background: var(--_accent);
  }
  [part~=plain] { background: none; box-shadow: inset 0 0 0 1px; }
  [part=label] { overflow-wrap: anywhere; }
  [part=count] {
    margin-inline-start: auto;
    color: var(--antheap-muted);
    font-size: 0.9em;
    font-variant-numeric: tabular-nums;
  }

  [part=toggle] { flex: none; width: 28px; padding-inline: 0; }
  [part=toggle]::before {
    content: "";
    display: inline-block;
    padding: 0.18em;
    border: solid var(--antheap-muted, currentColor);
    border-width: 0 1.5px 1.5px 0;
    transform: translateY(-0.2em) rotate(45deg);
  }
  [aria-expanded=true]::before { transform: rotate(225deg); }

  [role=status]:not(:empty) { padding: 0.4em 0.6em; overflow-wrap: anywhere; }
  [role=status] strong { display: block; }
  progress, [part=retry] { margin: 0.2em 0.6em; }
  progress { width: calc(100% - 1.2em); accent-color: var(--_accent); }
  [part=retry] { border: 1px solid; }

  @media (pointer: coarse) {
    button { padding-block: var(--antheap-spacing, 0.6em); }
  }
  @media (forced-colors: active) {
    [part~=chosen] { text-decoration: underline; }
  }
`);
