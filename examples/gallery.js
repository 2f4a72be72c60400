import { demos } from './demos.js';

const pictures = import.meta.glob('./*/picture.jpg', { eager: true, import: 'default' });

for (const { folder, title, summary } of demos) {
  const card = document.querySelector('template').content.cloneNode(true);
  card.querySelector('a').href = `./${folder}/`;
  card.querySelector('img').src = pictures[`./${folder}/picture.jpg`];
  card.querySelector('h2').textContent = title;
  card.querySelector('p').textContent = summary;
  document.querySelector('main').append(card);
}
