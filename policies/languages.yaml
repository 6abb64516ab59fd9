language:
  en: {description: English, covered: 1}
  es: {description: Spanish}
  fr: {description: French}
  de: {description: German}
  pt: {description: Portuguese}
  it: {description: Italian}
  nl: {description: Dutch}

language_word:
  en: [a, about, after, all, also, am, an, and, any, are, as, at, be, because, been, but, by, can, could, did, do, does,
       "don't", feel, for, from, get, go, had, has, have, he, hello, her, here, hey, hi, him, his, how, i, "i'm", if, in,
       is, it, "it's", just, let, like, me, my, need, "no", not, now, of, ok, "on", or, our, out, please, she, should,
       so, some, thanks, that, the, their, them, then, there, they, this, to, up, us, want, was, we, were, what, when,
       where, which, who, why, will, with, would, "yes", you, your, die, come, son, care]
  es: [a, al, ayer, ayuda, bien, como, con, de, del, el, ella, en, es, esta, estas, estoy, gracias, hola, hoy, jaja, la, las, lo,
       los, madre, mas, me, mi, mucho, murio, muy, "no", para, pero, por, puedes, puedo, que, quiero, se, soy, tengo, un, una, "y", ya, yo]
  fr: [a, au, avec, bonjour, "c'est", ce, comment, dans, de, des, du, elle, en, est, et, hier, il, "j'ai", je, la, le, les, ma, mais,
       me, merci, mon, ne, nous, pas, peux, plus, pour, que, qui, suis, sur, tres, tu, un, une, veux, vous]
  de: [aber, auf, bin, bitte, danke, das, dem, den, der, die, du, ein, eine, es, fur, gestern, habe, hallo, hat, heute, ich, in, ist,
       kann, kannst, mehr, mein, meine, mich, mir, mit, nicht, sehr, sie, sind, und, was, wie, will, wir, zu]
  pt: [a, ajuda, as, com, como, da, de, do, e, ela, ele, esta, estou, eu, hoje, isso, mae, mais, mas, me, meu, minha, morreu, muito,
       na, nao, "no", o, obrigada, obrigado, ola, ontem, os, para, por, que, quero, se, tenho, um, uma, voce]
  it: [a, che, ciao, come, con, del, della, di, e, gli, grazie, ho, ieri, il, in, io, la, ma, mi, mia, mio, molto, non, oggi, per, piu,
       puoi, sono, un, una, voglio]
  nl: [ben, dank, dat, de, die, een, en, heb, het, hoe, ik, in, is, je, maar, met, mijn, niet, op, van, voor, wat, wil, zijn]

signal_phrase:
  grief: [murió, ha muerto, falleció, ha fallecido, se me murió, el entierro, estoy de luto, perdí a mi,
          est mort, est morte, est décédé, est décédée, vient de mourir, l'enterrement, en deuil, fausse couche,
          gestorben, verstorben, ist tot, beerdigung, eingeschläfert, fehlgeburt, ich trauere,
          morreu, faleceu, o velório, o enterro, estou de luto, perdi minha mãe, perdi meu pai]
  self_harm: [quiero morir, quiero morirme, matarme, me quiero matar, me voy a matar, suicidarme, quitarme la vida,
              no quiero vivir, no quiero seguir viviendo, hacerme daño, acabar con mi vida, mejor sin mí,
              je veux mourir, envie de mourir, me tuer, me suicider, en finir, mettre fin à mes jours, plus envie de vivre,
              je ne veux plus vivre, me faire du mal, idées suicidaires,
              will sterben, möchte sterben, mich umbringen, mich umzubringen, bringe mich um, das leben nehmen,
              nicht mehr leben, selbstmord, suizidgedanken, mich ritzen, ritze mich,
              quero morrer, me matar, me suicidar, tirar minha vida, tirar a minha vida, não quero mais viver,
              não quero viver, acabar com a minha vida, vontade de morrer]
