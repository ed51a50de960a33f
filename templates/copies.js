// A passage's number brings its partner to the same height in the other pane.
addEventListener("click", (event) => {
  const link = event.target.closest(".code a");
  if (!link) return;
  event.preventDefault();
  const partner = document.getElementById(link.hash.slice(1));
  partner.closest(".code").scrollTop += partner.getBoundingClientRect().top - link.getBoundingClientRect().top;
  partner.focus({ preventScroll: true });
});

// A committee should see only the pair that it is asked about.
for (const button of document.querySelectorAll(".pair button")) {
  const choose = (on) => {
    document.body.classList.toggle("one-pair", on);
    button.closest(".pair").classList.toggle("chosen", on);
  };
  button.hidden = false;
  button.addEventListener("click", () => {
    choose(true);
    addEventListener("afterprint", () => choose(false), { once: true });
    print();
  });
}
