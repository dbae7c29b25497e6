"""Model-labelled Italian lemmas: offensive ones, informal ones, and nouns for a man or a woman."""

OFFENSIVE = frozenset(
    """bagascia baldracca bastardo cagare cagata cazzata cazzo checca coglione coglionata cornuto
    cretino crucco culattone culo deficiente ebete figa fottere fottuto frocio handicappato
    idiota imbecille incazzare incazzato inculare merda merdoso mignotta minchia minchione
    mongoloide negra negro pederasta pisciare polentone pompino porcata puttana puttanata ricchione
    rincoglionito ritardato sgualdrina stronzata stronzo subnormale terrone troia vaffanculo zingara
    zingaro zoccola fica cacare sputtanare scopata""".split()
)
INFORMAL = frozenset(
    """acchiappare arraffare babbo baccano balla beccare bici botto casino cavolata chiacchiera
    combriccola crepare ficcare fifa figo figata fregare fregatura grana macello mamma mollare
    papà pazzesco prof quattrino roba rogna sbafare sballo sbirro sbronza sbronzo scemo schifo
    schifoso scocciare scocciatura sfiga sfigato sgobbare sgraffignare spifferare stufo tizio
    tosto trincare fesso fesseria ganzo acciuffare appioppare sbolognare""".split()
)
PERSONS = frozenset(
    """alunna alunno amica amico bambina bambino bimba bimbo cognata cognato compagna compagno
    cugina cugino dama donna fanciulla fanciullo femmina fidanzata fidanzato figlia figlio fratello
    giovanotto madre maestra maestro mamma marito maschio moglie nonna nonno padre padrona padrone
    papà principe ragazza ragazzina ragazzino ragazzo re regina signora signore signorina sorella
    sposa sposo suocera suocero uomo vedova vedovo zia zio babbo cameriera cameriere infermiera
    infermiere medico professore dottore studente poeta cuoca cuoco operaia operaio""".split()
)
PERSON_ENDINGS = ("oressa", "entessa", "etessa", "ipessa", "attrice", "ettrice", "ittrice")
