// Keeps the sliders, their numbers and the presets in step. The server makes every plan.

const form = document.getElementById("room-form");
const panel = document.getElementById("weights");
const presets = [...panel.querySelectorAll("[data-weights]")];
const weightsOf = (preset) => Object.entries(JSON.parse(preset.dataset.weights));

function showWeights() {
  for (const slider of panel.querySelectorAll(".slider")) {
    slider.querySelector("b").textContent = slider.querySelector("input").value;
  }
  for (const preset of presets) {
    const same = weightsOf(preset).every(([name, value]) => form.elements[name].valueAsNumber === value);
    preset.ariaCurrent = same ? "true" : null;
  }
}

panel.addEventListener("input", () => {
  showWeights();
  form.dispatchEvent(new Event("slide"));
});

for (const preset of presets) {
  preset.addEventListener("click", (event) => {
    event.preventDefault();
    for (const [name, value] of weightsOf(preset)) form.elements[name].value = value;
    // A preset steers only this policy.
    form.querySelector("#policy-fair").checked = true;
    showWeights();
    form.requestSubmit();
  });
}
