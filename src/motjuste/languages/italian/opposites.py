"""Italian opposites, which an encoder takes for near synonyms. The list is model-labelled."""

from collections import defaultdict
from functools import cache

_PREFIXES = ("in", "im", "ir", "il", "dis", "s", "anti", "de", "mal", "a")
# After these the rest is no opposite: "sbattere", "scambiare", "inviare".
_NEGATING_VERBS = ("dis", "de")
_PAIRS = """
grande grosso enorme immenso ampio vasto maggiore / piccolo minuscolo piccino minore ristretto
alto elevato superiore / basso inferiore; lungo / corto breve; largo ampio / stretto angusto
buono ottimo migliore eccellente / cattivo pessimo peggiore malvagio; bene meglio / male peggio
bello splendido carino / brutto orribile orrendo; nuovo recente moderno giovane / vecchio antico
giovane / anziano; caldo bollente / freddo gelido fresco; forte robusto / debole fragile
veloce rapido svelto / lento; velocemente rapidamente presto / lentamente piano tardi
facile semplice agevole / difficile complicato complesso arduo; facilmente / difficilmente
ricco benestante / povero misero; pieno colmo / vuoto; pesante / leggero lieve; duro / morbido molle
felice contento allegro lieto / triste infelice mesto; chiaro luminoso / scuro buio oscuro
vero autentico reale / falso finto; giusto corretto esatto / sbagliato errato; aperto / chiuso
pulito / sporco; asciutto secco / bagnato umido; dolce / amaro; vivo / morto; sano / malato
pubblico / privato; interno / esterno estero; primo iniziale / ultimo finale; destro / sinistro
positivo favorevole / negativo contrario; presente / assente; vicino prossimo / lontano distante
uguale simile identico analogo / diverso differente; massimo / minimo; attivo / passivo
precedente scorso passato / successivo seguente prossimo futuro; maschile / femminile
grasso / magro; frequente comune / raro; calmo tranquillo / agitato nervoso; bianco / nero
costoso caro / economico; innocente / colpevole; generale / particolare; naturale / artificiale
settentrionale / meridionale; orientale / occidentale; profondo / superficiale; intero / parziale
astratto teorico / concreto pratico; obbligatorio / facoltativo; intelligente / stupido sciocco
sempre spesso / mai raramente; prima / dopo poi; sopra / sotto; dentro / fuori; avanti / indietro
molto tanto / poco; ieri / oggi domani; oggi / domani; qui qua / là lì; davanti / dietro
comprare acquistare / vendere; aprire / chiudere; dare offrire fornire / ricevere prendere ottenere
iniziare cominciare avviare / finire terminare concludere cessare smettere; vincere / perdere
aumentare crescere incrementare accrescere salire / diminuire ridurre calare scendere abbassare
alzare sollevare elevare / abbassare; entrare / uscire; arrivare giungere / partire; amare / odiare
accettare accogliere approvare ammettere / rifiutare respingere negare bocciare; nascere / morire
ricordare / dimenticare scordare; trovare guadagnare / perdere; costruire creare / distruggere
accendere / spegnere; chiedere domandare / rispondere; mettere aggiungere / togliere
permettere consentire autorizzare / vietare proibire impedire; includere / escludere
migliorare / peggiorare; unire / dividere separare; ridere sorridere / piangere; vivere / morire
attaccare / difendere; importare / esportare; mostrare rivelare / nascondere; spingere / tirare
rafforzare / indebolire; accelerare / rallentare; insegnare / imparare; precedere / seguire
inviare mandare spedire / ricevere; parlare / tacere; riuscire / fallire; riempire / svuotare
confermare affermare / smentire negare; condannare / assolvere; leggere / scrivere
andare / venire
inizio principio avvio / fine termine conclusione; vittoria successo / sconfitta fallimento
aumento crescita incremento / diminuzione calo riduzione; guerra conflitto / pace; vita / morte
amore affetto / odio; amico alleato / nemico avversario; giorno mattina / notte sera; luce / buio
entrata ingresso / uscita; arrivo / partenza; domanda richiesta / risposta offerta; nascita / morte
acquisto / vendita; maggioranza / minoranza; presenza / assenza; ricchezza / povertà
forza / debolezza; gioia felicità piacere / dolore tristezza; verità / bugia menzogna
causa / effetto conseguenza; guadagno profitto / perdita; apertura / chiusura; diritto / dovere
credito / debito; salita / discesa; coraggio / paura; silenzio / rumore; pregio / difetto
uomo / donna; padre / madre; marito / moglie; fratello / sorella; passato / futuro
nord / sud; est / ovest; estate / inverno; destra / sinistra; ragione / torto; virtù / vizio
"""


def are_opposites(a: str, b: str, pos: str) -> bool:
    """Whether two lemmas are listed as opposites, or one is the other with a negative prefix."""
    short, long = sorted((a, b), key=len)
    prefixes = _NEGATING_VERBS if pos == "verb" else _PREFIXES
    return b in _listed().get(a, ()) or (long.endswith(short) and long[: -len(short)] in prefixes)


@cache
def _listed() -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for pair in _PAIRS.strip().replace("\n", ";").split(";"):
        one, other = map(str.split, pair.split("/"))
        for words, against in ((one, other), (other, one)):
            for word in words:
                opposites[word].update(against)
    return opposites
