export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #f6f3ec; --card: #fff; --ink: #23211c; --faint: #686256; --rule: #dcd6c8; --accent: #80601a;
}
@media (prefers-color-scheme: dark) {
  :root { --paper: #17181c; --card: #23252b; --ink: #ebe9e4; --faint: #a3a29e; --rule: #3a3d45; --accent: #d9b86c; }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--paper); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 42rem; margin: auto; padding: 1.5rem 1rem; display: grid; grid-template-columns: 100%; gap: 1.5rem; }
h1 { font: 700 2.1rem/1.2 Georgia, serif; margin-bottom: .4rem; }
h1 span { color: var(--accent); font-weight: 400; font-style: italic; }
h2 { font-size: 1.1rem; display: flex; align-items: center; gap: .6rem; margin-bottom: .75rem; }
h2 b { width: 1.7rem; line-height: 1.7rem; border-radius: 50%; text-align: center; font-size: .9rem;
  background: var(--accent); color: var(--paper); }
header p, footer, #drop span, fieldset label { color: var(--faint); }
footer, #drop span, fieldset label { font-size: .875rem; }
main > footer { border-top: 1px solid var(--rule); padding-top: 1rem; }
.verbatim { margin-bottom: .5rem; padding: .6rem; background: #8881; border-radius: .5rem; }
pre { font-size: .8rem; white-space: pre-wrap; }
pre.table { white-space: pre; overflow-x: auto; }
#count button { height: 2.5rem; margin: .4rem .4rem 0 0; }
code, pre { font-family: ui-monospace, Menlo, Consolas, monospace; }
code, .member { background: #8882; border-radius: .25rem; padding: .1em .3em; font-size: .9em; }
a { color: var(--accent); }
.warning { color: #da373c; font-weight: 600; margin-top: 1rem; }
:focus-visible, #drop:focus-within { outline: 2px solid var(--accent); outline-offset: 2px; }

#drop { position: relative; display: grid; gap: .25rem; padding: 1.5rem 1rem; text-align: center; cursor: pointer;
  border: 2px dashed var(--rule); border-radius: .75rem; }
#drop:hover, #drop.over { border-color: var(--accent); background: var(--card); }
.opened #drop { padding: .5rem .75rem; grid-template-columns: 1fr auto; gap: .75rem; align-items: center; text-align: left; }
.opened #chosen { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#drop .after { color: var(--accent); }
.after, .opened .before, .opened header p { display: none; }
.opened .after { display: block; }
#files { position: absolute; width: 1px; height: 1px; opacity: 0; }
fieldset { scroll-margin-top: .75rem; border: 0; padding: 0; min-width: 0; display: grid; grid-template-columns: 1fr auto; gap: .4rem .5rem; }
fieldset:disabled { opacity: .5; }
fieldset label { grid-column: 1 / -1; }
#code, button { font-size: 1rem; min-width: 0; height: 3rem; padding: 0 .9rem; border-radius: .5rem; }
#code { font-family: inherit; border: 1px solid var(--rule); background: var(--card); color: inherit; }
button { border: 0; background: var(--accent); color: var(--paper); font-family: inherit; font-weight: 600; cursor: pointer; }
progress { display: block; width: 100%; accent-color: var(--accent); }
.working { margin-top: 1rem; color: var(--faint); font-variant-numeric: tabular-nums; }

article { margin-top: 1rem; padding: 1rem; display: flex; flex-wrap: wrap; gap: .8rem 1.25rem; background: var(--card);
  border-left: .3rem solid var(--tone); border-radius: .5rem; box-shadow: 0 1px 3px #0002; }
article > * { flex: 1 1 100%; min-width: 0; }
article > .narrow { flex-basis: 14rem; }
article p, .message > p { white-space: pre-wrap; overflow: hidden; }
article > div > p + p { margin-top: .35rem; }
time, .member, .proof { white-space: nowrap; }
.member { font-size: .8em; }
.note, small { color: var(--faint); font-size: .8rem; }
.note:not(:empty) { margin-top: .75rem; }
summary { cursor: pointer; color: var(--accent); font-size: .9rem; padding: .5rem 0; }
article details { margin: -.5rem 0; font-size: .9rem; }
.message { margin-top: 1rem; padding: .75rem .75rem .25rem; border: 1px solid var(--rule); border-radius: .75rem; font-size: .94rem; }
.message article { margin-top: .5rem; padding: .75rem; gap: .6rem 1rem; line-height: 1.35; }
.message h3 { font-size: 1rem; }
.battle { margin-top: .5rem; }
.battle[open] { margin-bottom: 1.5rem; }
.battle > summary { display: grid; grid-template-columns: auto 1fr auto; column-gap: .6rem; padding: .6rem .75rem; color: inherit; line-height: 1.35; background: var(--card); border-left: .3rem solid var(--tone); border-radius: .5rem; overflow: hidden; }
.battle > summary::-webkit-details-marker { display: none; }
.battle > summary::after { content: "›"; grid-area: 1 / 3 / 4; align-self: center; font-size: 1.4rem; color: var(--faint); }
.battle[open] > summary::after { rotate: 90deg; }
.battle > summary > * { grid-column: 2; }
.battle > summary > b { grid-column: 1; min-width: 1.8rem; color: var(--faint); }
mark { margin-right: .3rem; padding: 0 .4em; border-radius: .25rem; background: #f0b23244; color: var(--ink); }
.battle > summary time { margin-right: .5rem; }
#more { width: 100%; margin-top: .75rem; }
article section p { font-size: .94rem; padding-left: 1.1em; text-indent: -1.1em; }
article footer { font-size: .8rem; }
h3 { font-size: 1.15rem; line-height: 1.3; margin-bottom: .3rem; }
h4 { font-size: .9rem; color: var(--faint); margin-bottom: .1rem; }
`;
