<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>1r.jpg</fileName>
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
          <TextLine ID="note" BASELINE="594 75 790 75" BASEDIRECTION="rtl" HPOS="594" VPOS="57" WIDTH="196" HEIGHT="25">
            <Shape>
              <Polygon POINTS="594 57 790 57 790 82 594 82"/>
            </Shape>
            <String CONTENT="ל חס וסומנהין בקריא" HPOS="594" VPOS="57" WIDTH="196" HEIGHT="25">
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ח" GC="0.9800"/>
              <Glyph CONTENT="ס" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="ס" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.4600"/>
              <Glyph CONTENT="מ" GC="0.9700"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.5400"/>
              <Glyph CONTENT="ן" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ב" GC="0.9700"/>
              <Glyph CONTENT="ק" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9800"/>
            </String>
          </TextLine>
          <TextLine ID="l1" BASELINE="266 150 790 150" BASEDIRECTION="rtl" HPOS="266" VPOS="112" WIDTH="524" HEIGHT="52">
            <Shape>
              <Polygon POINTS="266 112 790 112 790 164 266 164"/>
            </Shape>
            <String CONTENT="ויהי דבר יהוה אל יונה בן אמיתי" HPOS="266" VPOS="112" WIDTH="524" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
              <Glyph CONTENT="ב" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ב" GC="0.9700"/>
              <Glyph CONTENT="ן" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9400"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ת" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l2" BASELINE="305 208 791 208" BASEDIRECTION="rtl" HPOS="305" VPOS="170" WIDTH="486" HEIGHT="52">
            <Shape>
              <Polygon POINTS="305 170 791 170 791 222 305 222"/>
            </Shape>
            <String CONTENT="לאמר קום לך אל נינוה העיך" HPOS="305" VPOS="170" WIDTH="486" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ק" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ם" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="ך" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ך" GC="0.6400"/>
            </String>
          </TextLine>
          <TextLine ID="l3" BASELINE="191 266 790 266" BASEDIRECTION="rtl" HPOS="191" VPOS="228" WIDTH="599" HEIGHT="52">
            <Shape>
              <Polygon POINTS="191 228 790 228 790 280 191 280"/>
            </Shape>
            <String CONTENT="הגדולה וקרא אליה כי עלתה רעתם" HPOS="191" VPOS="228" WIDTH="599" HEIGHT="52">
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ג" GC="0.9900"/>
              <Glyph CONTENT="ד" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ק" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ע" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ת" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="ע" GC="0.9600"/>
              <Glyph CONTENT="ת" GC="0.9800"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l4" BASELINE="276 324 790 324" BASEDIRECTION="rtl" HPOS="276" VPOS="286" WIDTH="514" HEIGHT="52">
            <Shape>
              <Polygon POINTS="276 286 790 286 790 338 276 338"/>
            </Shape>
            <String CONTENT="לפבי ויקם יונה לברוח תרשישה" HPOS="276" VPOS="286" WIDTH="514" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT="פ" GC="0.9800"/>
              <Glyph CONTENT="ב" GC="0.5900"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ק" GC="0.9400"/>
              <Glyph CONTENT="ם" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ב" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="ח" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ת" GC="0.9700"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
            </String>
          </TextLine>
          <TextLine ID="l5" BASELINE="250 382 790 382" BASEDIRECTION="rtl" HPOS="250" VPOS="344" WIDTH="540" HEIGHT="52">
            <Shape>
              <Polygon POINTS="250 344 790 344 790 396 250 396"/>
            </Shape>
            <String CONTENT="מלפני יהוה וירד יפו וימצא אוניה" HPOS="250" VPOS="344" WIDTH="540" HEIGHT="52">
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="פ" GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="פ" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="צ" GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l6" BASELINE="252 440 790 440" BASEDIRECTION="rtl" HPOS="252" VPOS="402" WIDTH="538" HEIGHT="52">
            <Shape>
              <Polygon POINTS="252 402 790 402 790 454 252 454"/>
            </Shape>
            <String CONTENT="נאה תרשיש ויתן שכרת וירד בה" HPOS="252" VPOS="402" WIDTH="538" HEIGHT="52">
              <Glyph CONTENT="נ" GC="0.6700"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ש" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ת" GC="0.9600"/>
              <Glyph CONTENT="ן" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ש" GC="0.9700"/>
              <Glyph CONTENT="כ" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="ת" GC="0.5900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="ד" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ב" GC="1.0000"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l7" BASELINE="239 498 790 498" BASEDIRECTION="rtl" HPOS="239" VPOS="460" WIDTH="551" HEIGHT="52">
            <Shape>
              <Polygon POINTS="239 460 790 460 790 512 239 512"/>
            </Shape>
            <String CONTENT="לבוא עמהם תרשישה מלפני יהוה" HPOS="239" VPOS="460" WIDTH="551" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ע" GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ת" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="פ" GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
            </String>
          </TextLine>
          <TextLine ID="l8" BASELINE="284 556 791 556" BASEDIRECTION="rtl" HPOS="284" VPOS="518" WIDTH="507" HEIGHT="52">
            <Shape>
              <Polygon POINTS="284 518 791 518 791 570 284 570"/>
            </Shape>
            <String CONTENT="ויהוה הטיל רוח גדולה אל הים" HPOS="284" VPOS="518" WIDTH="507" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ט" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="ח" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ג" GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ם" GC="1.0000"/>
            </String>
          </TextLine>
          <TextLine ID="l9" BASELINE="243 614 790 614" BASEDIRECTION="rtl" HPOS="243" VPOS="576" WIDTH="547" HEIGHT="52">
            <Shape>
              <Polygon POINTS="243 576 790 576 790 628 243 628"/>
            </Shape>
            <String CONTENT="ויהי סער גדול בים והאניה חשבה" HPOS="243" VPOS="576" WIDTH="547" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ס" GC="0.9400"/>
              <Glyph CONTENT="ע" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ג" GC="0.9800"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ח" GC="0.9400"/>
              <Glyph CONTENT="ש" GC="0.9400"/>
              <Glyph CONTENT="ב" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
            </String>
          </TextLine>
          <TextLine ID="l10" BASELINE="217 672 790 672" BASEDIRECTION="rtl" HPOS="217" VPOS="634" WIDTH="573" HEIGHT="52">
            <Shape>
              <Polygon POINTS="217 634 790 634 790 686 217 686"/>
            </Shape>
            <String CONTENT="להושבר וייראו חמלחים ויזעקו איש" HPOS="217" VPOS="634" WIDTH="573" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.6300"/>
              <Glyph CONTENT="ש" GC="1.0000"/>
              <Glyph CONTENT="ב" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ח" GC="0.5200"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ח" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ז" GC="0.9500"/>
              <Glyph CONTENT="ע" GC="0.9700"/>
              <Glyph CONTENT="ק" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l11" BASELINE="252 730 790 730" BASEDIRECTION="rtl" HPOS="252" VPOS="692" WIDTH="538" HEIGHT="52">
            <Shape>
              <Polygon POINTS="252 692 790 692 790 744 252 744"/>
            </Shape>
            <String CONTENT="אל אלתיו ויטילו את הכלום אשר" HPOS="252" VPOS="692" WIDTH="538" HEIGHT="52">
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="ת" GC="0.5000"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ט" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9300"/>
              <Glyph CONTENT="כ" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.6200"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="ש" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l12" BASELINE="191 788 791 788" BASEDIRECTION="rtl" HPOS="191" VPOS="750" WIDTH="600" HEIGHT="52">
            <Shape>
              <Polygon POINTS="191 750 791 750 791 802 191 802"/>
            </Shape>
            <String CONTENT="באונזה אל הים להקל מעליהם ויונה" HPOS="191" VPOS="750" WIDTH="600" HEIGHT="52">
              <Glyph CONTENT="ב" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ז" GC="0.5900"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="א" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="ק" GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ם" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="נ" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
            </String>
          </TextLine>
          <TextLine ID="l13" BASELINE="212 846 791 846" BASEDIRECTION="rtl" HPOS="212" VPOS="808" WIDTH="579" HEIGHT="52">
            <Shape>
              <Polygon POINTS="212 808 791 808 791 860 212 860"/>
            </Shape>
            <String CONTENT="ירד אל ירכתי הספנה וישכב וירדם" HPOS="212" VPOS="808" WIDTH="579" HEIGHT="52">
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9400"/>
              <Glyph CONTENT="ד" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9300"/>
              <Glyph CONTENT="ר" GC="1.0000"/>
              <Glyph CONTENT="כ" GC="0.9800"/>
              <Glyph CONTENT="ת" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ס" GC="0.9400"/>
              <Glyph CONTENT="פ" GC="0.9600"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ש" GC="0.9800"/>
              <Glyph CONTENT="כ" GC="0.9500"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ד" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l14" BASELINE="201 904 790 904" BASEDIRECTION="rtl" HPOS="201" VPOS="866" WIDTH="589" HEIGHT="52">
            <Shape>
              <Polygon POINTS="201 866 790 866 790 918 201 918"/>
            </Shape>
            <String CONTENT="ויקרב אליו רב החוכל ויאמר לו מה" HPOS="201" VPOS="866" WIDTH="589" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ק" GC="0.9300"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="ב" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ה" GC="1.0000"/>
              <Glyph CONTENT="ח" GC="1.0000"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="כ" GC="0.6600"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l15" BASELINE="217 962 790 962" BASEDIRECTION="rtl" HPOS="217" VPOS="924" WIDTH="573" HEIGHT="52">
            <Shape>
              <Polygon POINTS="217 924 790 924 790 976 217 976"/>
            </Shape>
            <String CONTENT="לך נרדם קום קרא אל אלהיך אולי" HPOS="217" VPOS="924" WIDTH="573" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ך" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9600"/>
              <Glyph CONTENT="ד" GC="0.9500"/>
              <Glyph CONTENT="ם" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ק" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ם" GC="0.9500"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="ק" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ך" GC="1.0000"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="י" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l16" BASELINE="294 1020 790 1020" BASEDIRECTION="rtl" HPOS="294" VPOS="982" WIDTH="496" HEIGHT="52">
            <Shape>
              <Polygon POINTS="294 982 790 982 790 1034 294 1034"/>
            </Shape>
            <String CONTENT="יתעשת האלהים לנו ולא נאכד" HPOS="294" VPOS="982" WIDTH="496" HEIGHT="52">
              <Glyph CONTENT="י" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT="ע" GC="0.9600"/>
              <Glyph CONTENT="ש" GC="0.9800"/>
              <Glyph CONTENT="ת" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT="ם" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="כ" GC="0.5200"/>
              <Glyph CONTENT="ד" GC="1.0000"/>
            </String>
          </TextLine>
          <TextLine ID="l17" BASELINE="244 1078 790 1078" BASEDIRECTION="rtl" HPOS="244" VPOS="1040" WIDTH="546" HEIGHT="52">
            <Shape>
              <Polygon POINTS="244 1040 790 1040 790 1092 244 1092"/>
            </Shape>
            <String CONTENT="ויאמרו איש אל רעהו לכו ונפילה" HPOS="244" VPOS="1040" WIDTH="546" HEIGHT="52">
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9300"/>
              <Glyph CONTENT="מ" GC="0.9400"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ש" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="כ" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="נ" GC="0.9600"/>
              <Glyph CONTENT="פ" GC="1.0000"/>
              <Glyph CONTENT="י" GC="0.9600"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
            </String>
          </TextLine>
          <TextLine ID="l18" BASELINE="222 1136 791 1136" BASEDIRECTION="rtl" HPOS="222" VPOS="1098" WIDTH="569" HEIGHT="52">
            <Shape>
              <Polygon POINTS="222 1098 791 1098 791 1150 222 1150"/>
            </Shape>
            <String CONTENT="נורלות ובדעה בשלמי הרעה הזאת" HPOS="222" VPOS="1098" WIDTH="569" HEIGHT="52">
              <Glyph CONTENT="נ" GC="0.6200"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9300"/>
              <Glyph CONTENT="ת" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT="ב" GC="0.3700"/>
              <Glyph CONTENT="ד" GC="0.9700"/>
              <Glyph CONTENT="ע" GC="0.9400"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ב" GC="0.9900"/>
              <Glyph CONTENT="ש" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="י" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="ע" GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT="ז" GC="0.9600"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="1.0000"/>
            </String>
          </TextLine>
          <TextLine ID="l19" BASELINE="261 1194 791 1194" BASEDIRECTION="rtl" HPOS="261" VPOS="1156" WIDTH="530" HEIGHT="52">
            <Shape>
              <Polygon POINTS="261 1156 791 1156 791 1208 261 1208"/>
            </Shape>
            <String CONTENT="לנו ויפלו גורליח ויפל הגורל על" HPOS="261" VPOS="1156" WIDTH="530" HEIGHT="52">
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="פ" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ג" GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.6400"/>
              <Glyph CONTENT="ח" GC="0.5200"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="י" GC="1.0000"/>
              <Glyph CONTENT="פ" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ג" GC="0.9700"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="ר" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="ע" GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
            </String>
          </TextLine>
          <TextLine ID="l20" BASELINE="296 1252 790 1252" BASEDIRECTION="rtl" HPOS="296" VPOS="1214" WIDTH="494" HEIGHT="52">
            <Shape>
              <Polygon POINTS="296 1214 790 1214 790 1266 296 1266"/>
            </Shape>
            <String CONTENT="יונה ויאמרו אליו הגידה נא לנו" HPOS="296" VPOS="1214" WIDTH="494" HEIGHT="52">
              <Glyph CONTENT="י" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="נ" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9500"/>
              <Glyph CONTENT="ל" GC="0.9600"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ו" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9500"/>
              <Glyph CONTENT="ג" GC="0.9400"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ד" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="נ" GC="0.9400"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9700"/>
              <Glyph CONTENT="ל" GC="0.9800"/>
              <Glyph CONTENT="נ" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9600"/>
            </String>
          </TextLine>
          <TextLine ID="l21" BASELINE="274 1310 790 1310" BASEDIRECTION="rtl" HPOS="274" VPOS="1272" WIDTH="516" HEIGHT="52">
            <Shape>
              <Polygon POINTS="274 1272 790 1272 790 1324 274 1324"/>
            </Shape>
            <String CONTENT="באשר למי הרעה הזאת לנו מה" HPOS="274" VPOS="1272" WIDTH="516" HEIGHT="52">
              <Glyph CONTENT="ב" GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ש" GC="0.9500"/>
              <Glyph CONTENT="ר" GC="0.9300"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ל" GC="0.9700"/>
              <Glyph CONTENT="מ" GC="0.9800"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ה" GC="0.9700"/>
              <Glyph CONTENT="ר" GC="0.9500"/>
              <Glyph CONTENT="ע" GC="0.9900"/>
              <Glyph CONTENT="ה" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9600"/>
              <Glyph CONTENT="ז" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="ת" GC="0.9900"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="ל" GC="0.9300"/>
              <Glyph CONTENT="נ" GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT=" " GC="0.9500"/>
              <Glyph CONTENT="מ" GC="0.9300"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
            </String>
          </TextLine>
          <TextLine ID="l22" BASELINE="211 1368 790 1368" BASEDIRECTION="rtl" HPOS="211" VPOS="1330" WIDTH="579" HEIGHT="52">
            <Shape>
              <Polygon POINTS="211 1330 790 1330 790 1382 211 1382"/>
            </Shape>
            <String CONTENT="מלאכתך ומאין תבוא מה ארצך ואי" HPOS="211" VPOS="1330" WIDTH="579" HEIGHT="52">
              <Glyph CONTENT="מ" GC="0.9900"/>
              <Glyph CONTENT="ל" GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9600"/>
              <Glyph CONTENT="כ" GC="0.9400"/>
              <Glyph CONTENT="ת" GC="0.9800"/>
              <Glyph CONTENT="ך" GC="0.9600"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ו" GC="0.9900"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="א" GC="0.9700"/>
              <Glyph CONTENT="י" GC="0.9900"/>
              <Glyph CONTENT="ן" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9800"/>
              <Glyph CONTENT="ת" GC="0.9700"/>
              <Glyph CONTENT="ב" GC="0.9300"/>
              <Glyph CONTENT="ו" GC="0.9700"/>
              <Glyph CONTENT="א" GC="0.9400"/>
              <Glyph CONTENT=" " GC="0.9400"/>
              <Glyph CONTENT="מ" GC="0.9500"/>
              <Glyph CONTENT="ה" GC="0.9900"/>
              <Glyph CONTENT=" " GC="1.0000"/>
              <Glyph CONTENT="א" GC="0.9800"/>
              <Glyph CONTENT="ר" GC="0.9800"/>
              <Glyph CONTENT="צ" GC="0.9900"/>
              <Glyph CONTENT="ך" GC="0.9500"/>
              <Glyph CONTENT=" " GC="0.9600"/>
              <Glyph CONTENT="ו" GC="0.9800"/>
              <Glyph CONTENT="א" GC="0.9900"/>
              <Glyph CONTENT="י" GC="0.9900"/>
            </String>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
