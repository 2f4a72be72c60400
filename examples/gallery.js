import { cards } from './demos.js';

const pictures = import.meta.glob(['./*/picture.jpg', './playground/pictures/*.jpg'], { eager: true, import: 'default' });

for (const { section, address, picture, title, summary } of cards) {
  const card = document.querySelector('template').content.cloneNode(true);
  card.querySelector('a').href = `./${address}`;
  card.querySelector('img').src = pictures[`./${picture}`];
  card.querySelector('h2').textContent = title;
  card.querySelector('p').textContent = summary;
  document.getElementById(section).append(card);
}
