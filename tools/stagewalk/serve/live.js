// Reloads the page when the server has a newer edition than the one it shows.

const shown = new URL(import.meta.url).search.slice(1);

setInterval(async () => {
  const response = await fetch(new URL("edition", import.meta.url)).catch(() => null);
  if (response?.ok && (await response.text()) !== shown) location.reload();
}, 500);
