export const BODY = `
<main>
  <header>
    <h1>Umpire <span>verifier</span></h1>
    <p>Check a server's battles without trusting the bot. Your file stays on this device.</p>
    <p id="unsupported" class="warning">
      This page is not running. Save it and open it in a recent browser; a file preview will not do.
    </p>
  </header>

  <section aria-labelledby="first">
    <h2 id="first"><b>1</b> Open the log</h2>
    <label id="drop">
      <input id="files" type="file" multiple>
      <strong id="chosen">Choose an export, or drop it here</strong>
      <span>Get it with <code>/log export</code>. If it came in parts, choose them all.</span>
    </label>
    <div id="log" aria-live="polite"></div>
  </section>

  <section aria-labelledby="second">
    <h2 id="second"><b>2</b> Look up a card</h2>
    <form id="look-up">
      <fieldset id="asking" disabled>
        <label for="code">Its proof code, or a battle number</label>
        <input id="code" placeholder="3F9A-C21B-77D0-5E1C" required
          autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="search">
        <button>Look up</button>
      </fieldset>
    </form>
    <div id="answer" aria-live="polite"></div>
  </section>

  <footer>
    This exposes forged screenshots, edited history and quiet rerolls. It cannot show that the declared troops were
    real, or that a host who altered the bot never dropped a roll or made up a command's id. If you doubt the host,
    get this page from someone else.
  </footer>
</main>
`;
