export const TIERS_CSV = `nation,tier
Australia,1
Austria,1
Canada,1
France,1
Israel,1
United States,1
United Kingdom,1
USSR,1
West Germany,1
South Africa,1
Switzerland,1
Belgium,2
Bulgaria,2
Cuba,2
Czechoslovakia,2
Denmark,2
East Germany,2
Finland,2
Greece,2
Hungary,2
Ireland,2
Italy,2
Japan,2
Malta,2
North Korea,2
Netherlands,2
New Zealand,2
Norway,2
Poland,2
Portugal,2
Romania,2
South Korea,2
Spain,2
Sweden,2
Taiwan,2
Turkey,2
North Vietnam,2
South Vietnam,2
Yugoslavia,2
Argentina,3
Brazil,3
Burma,3
Ceylon,3
Chile,3
China,3
Colombia,3
Costa Rica,3
Ecuador,3
El Salvador,3
Haiti,3
Honduras,3
India,3
Iran,3
Kuwait,3
Malaya,3
Malaysia,3
Mexico,3
Nepal,3
Nicaragua,3
Pakistan,3
Panama,3
Paraguay,3
Peru,3
Philippines,3
Rhodesia,3
Saudi Arabia,3
Singapore,3
Thailand,3
Uruguay,3
Venezuela,3
Afghanistan,4
Albania,4
Algeria,4
Bolivia,4
Dominican Republic,4
Ethiopia,4
Indonesia,4
Jamaica,4
Kenya,4
Lebanon,4
Libya,4
Mongolia,4
Morocco,4
Nigeria,4
Trinidad and Tobago,4
Tunisia,4
Tamil Tigers,4
Uganda,4
UAR,4
Cambodia,5
Cameroon,5
Central African Republic,5
Chad,5
Dahomey,5
Democratic Republic of the Congo,5
Equatorial Guinea,5
Gabon,5
Gambia,5
Ghana,5
Guatemala,5
Guinea,5
Guyana,5
Ivory Coast,5
Laos,5
Liberia,5
Malagasy Republic,5
Malawi,5
Maldives,5
Mali,5
Mauritania,5
Mauritius,5
Niger,5
Republic of the Congo,5
Rwanda,5
Senegal,5
Sierra Leone,5
Somalia,5
Sudan,5
Tanzania,5
Togo,5
Western Samoa,5
Zambia,5
Zanzibar,5
`;
