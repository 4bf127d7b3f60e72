// Resolves when the page's changes have been answered, and it shows the match as the server has it.
async (patience) => {
  const { link } = await import("/static/js/link.js");
  const deadline = Date.now() + patience;
  while (Date.now() < deadline) {
    const idle = !window.unanswered;
    const state = await fetch("/api/state")
      .then((answer) => (answer.ok ? answer.json() : null))
      .catch(() => null); // a server that has gone has nothing to catch up with
    if (idle && !window.unanswered && (!state || state.revision === link.state?.revision)) return;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error("The page has not caught up with the server.");
};
