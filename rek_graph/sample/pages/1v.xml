<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>1v.jpg</fileName>
    </sourceImageInformation>
    <Processing ID="processing_1">
      <processingStepDescription>An invented page with simulated HTR.</processingStepDescription>
      <processingSoftware>
        <softwareName>rek-graph</softwareName>
        <softwareVersion>0.1.0</softwareVersion>
      </processingSoftware>
    </Processing>
  </Description>
  <Layout>
    <Page ID="page_2" PHYSICAL_IMG_NR="1" WIDTH="900" HEIGHT="1500">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="900" HEIGHT="1500">
        <TextBlock ID="column" HPOS="70" VPOS="40" WIDTH="730" HEIGHT="1380">
          <Shape>
            <Polygon POINTS="70 40 800 40 800 1420 70 1420"/>
          </Shape>
          <TextLine ID="note" BASELINE="596 75 791 75" BASEDIRECTION="rtl" HPOS="596" VPOS="57" WIDTH="195" HEIGHT="25">
            <Shape>
              <Polygon POINTS="596 57 791 57 791 82 596 82"/>
            </Shape>
            <String CONTENT="ל חס וסימנהון בקריא" HPOS="596" VPOS="57" WIDTH="195" HEIGHT="25">
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ח" GC="0.9900"/>
              <Glyph CONTENT="ס" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ס" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9900"/>
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ן" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT="ק" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l1" BASELINE="247 150 790 150" BASEDIRECTION="rtl" HPOS="247" VPOS="112" WIDTH="543" HEIGHT="52">
            <Shape>
              <Polygon POINTS="247 112 790 112 790 164 247 164"/>
            </Shape>
            <String CONTENT="מזה עס אתה ויאמר אליהם עברי" HPOS="247" VPOS="112" WIDTH="543" HEIGHT="52">
              <Glyph CONTENT="מ" GC="0.9400"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ע" GC="0.9600"/>
              <Glyph CONTENT="ס" GC="0.5300"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ת" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9400"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9800"/>
            </String>
          </TextLine>
          <TextLine ID="l2" BASELINE="275 208 790 208" BASEDIRECTION="rtl" HPOS="275" VPOS="170" WIDTH="515" HEIGHT="52">
            <Shape>
              <Polygon POINTS="275 170 790 170 790 222 275 222"/>
            </Shape>
            <String CONTENT="אנכי ואת יהוה אלהי השמים אני" HPOS="275" VPOS="170" WIDTH="515" HEIGHT="52">
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="כ" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ש" GC="0.9400"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l3" BASELINE="217 266 791 266" BASEDIRECTION="rtl" HPOS="217" VPOS="228" WIDTH="574" HEIGHT="52">
            <Shape>
              <Polygon POINTS="217 228 791 228 791 280 217 280"/>
            </Shape>
            <String CONTENT="ירא אשר עשה את הןם ואת היבשה" HPOS="217" VPOS="228" WIDTH="574" HEIGHT="52">
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="ש" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ע" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ן" GC="0.6300"/>
              <Glyph CONTENT="ם" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ב" GC="0.9300"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l4" BASELINE="220 324 790 324" BASEDIRECTION="rtl" HPOS="220" VPOS="286" WIDTH="570" HEIGHT="52">
            <Shape>
              <Polygon POINTS="220 286 790 286 790 338 220 338"/>
            </Shape>
            <String CONTENT="וייראו האכשים יראה גדולה ויאמרו" HPOS="220" VPOS="286" WIDTH="570" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="כ" GC="0.4900"/>
              <Glyph CONTENT="ש" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ג" GC="1.0000"/>
              <Glyph CONTENT="ד" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
            </String>
          </TextLine>
          <TextLine ID="l5" BASELINE="236 382 791 382" BASEDIRECTION="rtl" HPOS="236" VPOS="344" WIDTH="555" HEIGHT="52">
            <Shape>
              <Polygon POINTS="236 344 791 344 791 396 236 396"/>
            </Shape>
            <String CONTENT="אליו מה זה עשית כי ידעו האנשים" HPOS="236" VPOS="344" WIDTH="555" HEIGHT="52">
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ז" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ע" GC="0.9500"/>
              <Glyph CONTENT="ש" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="כ" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="נ" GC="0.9300"/>
              <Glyph CONTENT="ש" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ם" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l6" BASELINE="250 440 790 440" BASEDIRECTION="rtl" HPOS="250" VPOS="402" WIDTH="540" HEIGHT="52">
            <Shape>
              <Polygon POINTS="250 402 790 402 790 454 250 454"/>
            </Shape>
            <String CONTENT="כי מלפני יהוה הוא בורח כי הגיד" HPOS="250" VPOS="402" WIDTH="540" HEIGHT="52">
              <Glyph CONTENT="כ" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="מ" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="פ" GC="0.9600"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ב" GC="1.0000"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="ח" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="כ" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ג" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l7" BASELINE="281 498 790 498" BASEDIRECTION="rtl" HPOS="281" VPOS="460" WIDTH="509" HEIGHT="52">
            <Shape>
              <Polygon POINTS="281 460 790 460 790 512 281 512"/>
            </Shape>
            <String CONTENT="להם ויאמרו אליו מה נעשה לך" HPOS="281" VPOS="460" WIDTH="509" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="מ" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ע" GC="0.9300"/>
              <Glyph CONTENT="ש" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ך" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l8" BASELINE="265 556 790 556" BASEDIRECTION="rtl" HPOS="265" VPOS="518" WIDTH="525" HEIGHT="52">
            <Shape>
              <Polygon POINTS="265 518 790 518 790 570 265 570"/>
            </Shape>
            <String CONTENT="וישתוק הים מעלינו כי הים הולך" HPOS="265" VPOS="518" WIDTH="525" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ק" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ם" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ע" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ך" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l9" BASELINE="359 614 791 614" BASEDIRECTION="rtl" HPOS="359" VPOS="576" WIDTH="432" HEIGHT="52">
            <Shape>
              <Polygon POINTS="359 576 791 576 791 628 359 628"/>
            </Shape>
            <String CONTENT="וםוער ויאמר אליהם שאוני" HPOS="359" VPOS="576" WIDTH="432" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ם" GC="0.4300"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ע" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="מ" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9500"/>
            </String>
          </TextLine>
          <TextLine ID="l10" BASELINE="340 672 790 672" BASEDIRECTION="rtl" HPOS="340" VPOS="634" WIDTH="450" HEIGHT="52">
            <Shape>
              <Polygon POINTS="340 634 790 634 790 686 340 686"/>
            </Shape>
            <String CONTENT="והטילוני אל הים וישתק הזם" HPOS="340" VPOS="634" WIDTH="450" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ט" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ק" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ז" GC="0.6500"/>
              <Glyph CONTENT="ם" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l11" BASELINE="194 730 790 730" BASEDIRECTION="rtl" HPOS="194" VPOS="692" WIDTH="596" HEIGHT="52">
            <Shape>
              <Polygon POINTS="194 692 790 692 790 744 194 744"/>
            </Shape>
            <String CONTENT="מעליכם כי וודע אני כי בשלי הסער" HPOS="194" VPOS="692" WIDTH="596" HEIGHT="52">
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ע" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="כ" GC="0.9600"/>
              <Glyph CONTENT="ם" GC="0.9700"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="כ" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.6700"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ד" GC="0.9300"/>
              <Glyph CONTENT="ע" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ב" GC="0.9500"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ס" GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9700"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l12" BASELINE="231 788 790 788" BASEDIRECTION="rtl" HPOS="231" VPOS="750" WIDTH="559" HEIGHT="52">
            <Shape>
              <Polygon POINTS="231 750 790 750 790 802 231 802"/>
            </Shape>
            <String CONTENT="הגדול הזה עליכם ויחתרו האנשים" HPOS="231" VPOS="750" WIDTH="559" HEIGHT="52">
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ג" GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ע" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="כ" GC="0.9600"/>
              <Glyph CONTENT="ם" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ח" GC="0.9800"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="ש" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l13" BASELINE="215 846 790 846" BASEDIRECTION="rtl" HPOS="215" VPOS="808" WIDTH="575" HEIGHT="52">
            <Shape>
              <Polygon POINTS="215 808 790 808 790 860 215 860"/>
            </Shape>
            <String CONTENT="להשיב אל היבשה ולא יכלו כי הים" HPOS="215" VPOS="808" WIDTH="575" HEIGHT="52">
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT="ש" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ב" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ב" GC="0.9900"/>
              <Glyph CONTENT="ש" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="כ" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ם" GC="0.9400"/>
            </String>
          </TextLine>
          <TextLine ID="l14" BASELINE="216 904 790 904" BASEDIRECTION="rtl" HPOS="216" VPOS="866" WIDTH="574" HEIGHT="52">
            <Shape>
              <Polygon POINTS="216 866 790 866 790 918 216 918"/>
            </Shape>
            <String CONTENT="הולך וסער עליהם וןקראו אל יהוה" HPOS="216" VPOS="866" WIDTH="574" HEIGHT="52">
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ך" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ס" GC="0.9400"/>
              <Glyph CONTENT="ע" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ן" GC="0.4700"/>
              <Glyph CONTENT="ק" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l15" BASELINE="280 962 791 962" BASEDIRECTION="rtl" HPOS="280" VPOS="924" WIDTH="511" HEIGHT="52">
            <Shape>
              <Polygon POINTS="280 924 791 924 791 976 280 976"/>
            </Shape>
            <String CONTENT="ויאמרו אנא יהוה אל נא נאבדה" HPOS="280" VPOS="924" WIDTH="511" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="א" GC="1.0000"/>
              <Glyph CONTENT="מ" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="נ" GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ב" GC="1.0000"/>
              <Glyph CONTENT="ד" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l16" BASELINE="216 1020 790 1020" BASEDIRECTION="rtl" HPOS="216" VPOS="982" WIDTH="574" HEIGHT="52">
            <Shape>
              <Polygon POINTS="216 982 790 982 790 1034 216 1034"/>
            </Shape>
            <String CONTENT="בנפש האיש הזה ואל תתן עלינו דם" HPOS="216" VPOS="982" WIDTH="574" HEIGHT="52">
              <Glyph CONTENT="ב" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="פ" GC="0.9800"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ש" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="ז" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="א" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ת" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ן" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ע" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
              <Glyph CONTENT="ם" GC="1.0000"/>
            </String>
          </TextLine>
          <TextLine ID="l17" BASELINE="176 1078 791 1078" BASEDIRECTION="rtl" HPOS="176" VPOS="1040" WIDTH="615" HEIGHT="52">
            <Shape>
              <Polygon POINTS="176 1040 791 1040 791 1092 176 1092"/>
            </Shape>
            <String CONTENT="נקיא כי אתה יהוה כאשר חפצת עשית" HPOS="176" VPOS="1040" WIDTH="615" HEIGHT="52">
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="ק" GC="0.9800"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="כ" GC="0.9900"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ש" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ח" GC="0.9300"/>
              <Glyph CONTENT="פ" GC="0.9600"/>
              <Glyph CONTENT="צ" GC="0.9500"/>
              <Glyph CONTENT="ת" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ת" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l18" BASELINE="307 1136 791 1136" BASEDIRECTION="rtl" HPOS="307" VPOS="1098" WIDTH="484" HEIGHT="52">
            <Shape>
              <Polygon POINTS="307 1098 791 1098 791 1150 307 1150"/>
            </Shape>
            <String CONTENT="וישאו את יונת ויטילהו אל הים" HPOS="307" VPOS="1098" WIDTH="484" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ת" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9500"/>
              <Glyph CONTENT="ת" GC="0.4400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ט" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l19" BASELINE="250 1194 790 1194" BASEDIRECTION="rtl" HPOS="250" VPOS="1156" WIDTH="540" HEIGHT="52">
            <Shape>
              <Polygon POINTS="250 1156 790 1156 790 1208 250 1208"/>
            </Shape>
            <String CONTENT="ויעמוד הים מזעפו וייראו האנשיס" HPOS="250" VPOS="1156" WIDTH="540" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ע" GC="0.9800"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ד" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ם" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="מ" GC="0.9700"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="ע" GC="0.9800"/>
              <Glyph CONTENT="פ" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ס" GC="0.5500"/>
            </String>
          </TextLine>
          <TextLine ID="l20" BASELINE="264 1252 791 1252" BASEDIRECTION="rtl" HPOS="264" VPOS="1214" WIDTH="527" HEIGHT="52">
            <Shape>
              <Polygon POINTS="264 1214 791 1214 791 1266 264 1266"/>
            </Shape>
            <String CONTENT="יראה גדולה את יהוה ויזבחו זבח" HPOS="264" VPOS="1214" WIDTH="527" HEIGHT="52">
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ג" GC="0.9400"/>
              <Glyph CONTENT="ד" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ת" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT="ח" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="ב" GC="0.9500"/>
              <Glyph CONTENT="ח" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l21" BASELINE="468 1310 790 1310" BASEDIRECTION="rtl" HPOS="468" VPOS="1272" WIDTH="322" HEIGHT="52">
            <Shape>
              <Polygon POINTS="468 1272 790 1272 790 1324 468 1324"/>
            </Shape>
            <String CONTENT="ליהוה וידורו נדרים" HPOS="468" VPOS="1272" WIDTH="322" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="ד" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="0.9800"/>
            </String>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
