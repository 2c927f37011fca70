<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record><rec-number>1</rec-number><ref-type name="Journal Article">17</ref-type>
  <contributors><authors><author><style face="normal">Quill, Mara</style></author><author>Müller, Ivo</author></authors></contributors>
  <titles><title><style face="normal">Sediment transport in </style><style face="italic">braided</style> tidal channels</title>
    <secondary-title>Journal of Coastal Examples</secondary-title></titles>
  <pages>11-19</pages><volume>12</volume><number>3</number><dates><year>2019</year></dates>
  <electronic-resource-num>10.1234/jce.2019.041</electronic-resource-num></record>
<record><rec-number>2</rec-number><ref-type name="Book Section">5</ref-type>
  <contributors><authors><author>van Oln, Petra</author></authors></contributors>
  <titles><title>Ebb deltas revisited</title><secondary-title>A Handbook of Tides</secondary-title></titles>
  <pages>101-120</pages><dates><year>2020</year></dates></record>
<record><rec-number>3</rec-number><ref-type name="Book">6</ref-type>
  <contributors><authors><author>Reede, Zoë</author></authors></contributors>
  <titles><title>A Theory of Plausible Tides</title></titles>
  <dates><year>2015</year></dates><publisher>Example Press</publisher></record>
</records></xml>
