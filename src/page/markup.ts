export const BODY = `
<main>
  <header>
    <h1>Umpire <span>verifier</span></h1>
    <p>Was that battle really rolled that way? Check it without trusting the bot or the moderator. Your file stays on this device.</p>
    <p id="unsupported" class="warning">
      This page is not running. Save it and open it in a recent browser; a file preview will not do.
    </p>
  </header>

  <section aria-labelledby="first">
    <h2 id="first"><b>1</b> Open the log</h2>
    <label id="drop">
      <input id="files" type="file" multiple>
      <strong id="chosen">Choose the log's file</strong>
      <span class="before">In your Discord server, send <code>/log export</code> and save the file. If it comes in parts, choose them all.</span>
      <span class="after">Choose another</span>
    </label>
    <div id="log" aria-live="polite"></div>
  </section>

  <section aria-labelledby="second">
    <h2 id="second"><b>2</b> Find a battle</h2>
    <form id="look-up">
      <fieldset id="asking" disabled>
        <label for="code">The proof code at the foot of a card, or a nation, army, title or number</label>
        <input id="code" placeholder="3F9A-C21B-77D0-5E1C" type="search" required
          autocomplete="off" autocapitalize="none" spellcheck="false" enterkeyhint="search">
        <button>Find</button>
      </fieldset>
    </form>
    <div id="answer" aria-live="polite"></div>
    <p id="count" class="note" aria-live="polite"></p>
    <div id="battles"></div>
    <button id="more" hidden>Show more</button>
  </section>

  <footer>
    This exposes forged screenshots, edited history and quiet rerolls. It cannot show that the declared troops were
    real, or that a host who altered the bot never dropped a roll or made up a command's id. If you doubt the host,
    get this page from someone else.
  </footer>
</main>
`;
