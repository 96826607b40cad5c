/** On a narrow screen the cards are below the board, which what they open must bring into view. */
export function showStage(): void {
  const stage = document.querySelector(".stage");
  if (stage && stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
}
