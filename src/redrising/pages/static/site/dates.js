/** Writes each `<time data-unix>` in the visitor's own time zone. */

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});

for (const time of document.querySelectorAll("time")) {
  const date = new Date(Number(time.dataset.unix) * 1000);
  time.dateTime = date.toISOString();
  time.textContent = format.format(date);
}
